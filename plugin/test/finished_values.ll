; RUN: warpcc-finished-values
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @held(
; CHECK: call void asm sideeffect "", "d"(double %result)
; CHECK-NEXT: br label %later
define double @held(ptr %p, ptr %q, ptr %r) {
  %a = load double, ptr %p
  %b = load double, ptr %q
  %c = load double, ptr %r
  %product = fmul double %a, %b
  %result = fadd double %product, %c
  br label %later
later:
  ret double %result
}

; CHECK-NOT: asm
define double @saves_little(ptr %p, ptr %q) {
  %a = load double, ptr %p
  %b = load double, ptr %q
  %result = fmul double %a, %b
  br label %later
later:
  ret double %result
}

define double @may_be_skipped(ptr %p, ptr %q, ptr %r, i1 %wanted) {
  %a = load double, ptr %p
  %b = load double, ptr %q
  %c = load double, ptr %r
  %product = fmul double %a, %b
  %result = fadd double %product, %c
  br i1 %wanted, label %later, label %never
later:
  ret double %result
never:
  ret double 0.0
}
