; RUN: warpcc-fast-long-double<fast-long-double=80>
; RUN(EXACT): warpcc-fast-long-double
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @sum(
; CHECK-NEXT: [[X:%.*]] = fptrunc x86_fp80 %x to double
; CHECK-NEXT: [[SUM:%.*]] = fadd double [[X]], 1.0
; CHECK-NEXT: fpext double [[SUM]] to x86_fp80
; EXACT: %sum = fadd x86_fp80
define x86_fp80 @sum(x86_fp80 %x) {
  %sum = fadd x86_fp80 %x, 0xK3FFF8000000000000000
  ret x86_fp80 %sum
}

; CHECK-LABEL: @others(
; CHECK: fcmp olt double
; CHECK: fptosi double {{.*}} to i32
; CHECK: sitofp i32 %n to double
; CHECK: call double @__nv_fmod(double
; CHECK: call double @__nv_ldexp(double {{.*}}, i32 %n)
; CHECK: call double @__nv_cbrt(double
define void @others(x86_fp80 %x, i32 %n) {
  fcmp olt x86_fp80 %x, %x
  fptosi x86_fp80 %x to i32
  sitofp i32 %n to x86_fp80
  frem x86_fp80 %x, %x
  call x86_fp80 @llvm.ldexp.f80.i32(x86_fp80 %x, i32 %n)
  call x86_fp80 @cbrtl(x86_fp80 %x)
  ret void
}

; CHECK-LABEL: @kept(
; CHECK-NEXT: fmul fp128
; CHECK-NEXT: fpext x86_fp80 %x to fp128
; CHECK-NEXT: call x86_fp80 @nextafterl(
; CHECK-NEXT: call i1 @llvm.is.fpclass.f80(
; CHECK-NEXT: store x86_fp80 %x
define void @kept(x86_fp80 %x, fp128 %q, ptr %p) {
  fmul fp128 %q, %q
  fpext x86_fp80 %x to fp128
  call x86_fp80 @nextafterl(x86_fp80 %x, x86_fp80 %x)
  call i1 @llvm.is.fpclass.f80(x86_fp80 %x, i32 3)
  store x86_fp80 %x, ptr %p
  ret void
}

declare x86_fp80 @cbrtl(x86_fp80)
declare x86_fp80 @nextafterl(x86_fp80, x86_fp80)
