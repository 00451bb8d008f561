; RUN: warpcc-array-alignment
target triple = "nvptx64-nvidia-cuda"

; CHECK: @dynamic = {{.*}} align 16
; CHECK: @stricter = {{.*}} align 128
; CHECK: @other_files = {{.*}} align 4
; CHECK: @global = {{.*}} align 4
@dynamic = external addrspace(3) global [0 x float], align 4
@stricter = external addrspace(3) global [0 x float], align 128
@other_files = external addrspace(3) global [8 x float], align 4
@global = external addrspace(1) global [0 x float], align 4

; CHECK: %large = {{.*}} align 16
; CHECK: %small = {{.*}} align 4
; CHECK: %empty = {{.*}} align 1
; CHECK: %strict = {{.*}} align 64
; CHECK: %record = {{.*}} align 4
define void @locals() {
  %large = alloca [9 x float], align 4
  %small = alloca [7 x i8], align 1
  %empty = alloca [0 x i8], align 1
  %strict = alloca [4 x float], align 64
  %record = alloca { float, float, float, float }, align 4
  ret void
}
