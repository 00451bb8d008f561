; RUN: warpcc-managed-on-host
target triple = "x86_64-unknown-linux-gnu"

; No constructor may use the variable: its file may not have registered it yet.
; CHECK: @__clang_gpu_used_external = internal global [1 x ptr] [ptr @shared]
; CHECK-NOT: llvm.global_ctors
; CHECK: call ptr @shared.address()
@shared = external global i32, section "cuda.managed"
@__clang_gpu_used_external = internal global [1 x ptr] [ptr @shared]

define i32 @read() {
  %value = load i32, ptr @shared
  ret i32 %value
}
