; RUN: warpcc-kept-products
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kept(
; CHECK-NEXT: call double @llvm.nvvm.mul.rn.d(double %x, double %y)
define double @kept(double %x, double %y, ptr %p) {
  %product = fmul contract double %x, %y
  store double %product, ptr %p
  %sum = fadd contract double %product, %y
  ret double %sum
}

; CHECK-LABEL: @flushing(
; CHECK-NEXT: call float @llvm.nvvm.mul.rn.ftz.f(
define float @flushing(float %x, ptr %p) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %product = fmul contract float %x, %x
  store float %product, ptr %p
  %sum = fsub contract float %product, %x
  ret float %sum
}

; CHECK-LABEL: @left(
; CHECK: %summed = fmul
; CHECK: %alone = fmul
define float @left(float %x) {
  %summed = fmul contract float %x, %x
  %negative = fneg float %summed
  %sum = fadd contract float %summed, %negative
  %alone = fmul contract float %sum, %x
  ret float %alone
}
