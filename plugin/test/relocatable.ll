; RUN: warpcc-relocatable
target triple = "nvptx64-nvidia-cuda"

; CHECK-NOT: @__clang_gpu_used_external
; CHECK-NOT: @count =
; CHECK: @count__static__ab12 = addrspace(1) global i32 1
; CHECK: @other = addrspace(1) global i32 2
; CHECK: @other__static__ab12 = addrspace(1) global i32 3
; CHECK: @llvm.compiler.used = appending global [1 x ptr]
@__clang_gpu_used_external = internal global [1 x ptr] [ptr @launched]
@count = external addrspace(1) global i32
@count__static__ab12 = addrspace(1) global i32 1
@other = addrspace(1) global i32 2
@other__static__ab12 = addrspace(1) global i32 3
@llvm.compiler.used = appending global [2 x ptr] [ptr @__clang_gpu_used_external, ptr @use], section "llvm.metadata"

; CHECK: declare ptx_kernel void @launched()
; CHECK: declare void @called()
declare void @launched()
declare void @called()

; CHECK: store i32 0, ptr addrspacecast (ptr addrspace(1) @count__static__ab12 to ptr)
; CHECK: store i32 0, ptr addrspace(1) @other,
define void @use() {
  store i32 0, ptr addrspacecast (ptr addrspace(1) @count to ptr)
  store i32 0, ptr addrspace(1) @other
  call void @called()
  ret void
}
