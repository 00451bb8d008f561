; RUN: warpcc-whole-program<whole-program>
; RUN(RDC): warpcc-whole-program
target triple = "nvptx64-nvidia-cuda"

; CHECK: @_Z5table = addrspace(1) global
@_Z5table = addrspace(1) global i32 0

; CHECK-NOT: unused
; RDC: define void @_Z6unusedv()
define void @_Z6unusedv() {
  ret void
}

; CHECK: define internal void @_Z4usedv()
; RDC: define void @_Z4usedv()
define void @_Z4usedv() {
  ret void
}

; CHECK: define void @named_in_c()
define void @named_in_c() {
  ret void
}

; CHECK: define ptx_kernel void @_Z6kernelv()
define ptx_kernel void @_Z6kernelv() {
  call void @_Z4usedv()
  ret void
}
