; RUN: warpcc-builtin-math
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @redirected(
; CHECK-NEXT: call float @__nv_sinf(float %f)
; CHECK-NEXT: call double @__nv_fmod(double %d, double %d)
; CHECK-NEXT: call double @__nv_powi(double %d, i32 3)
; CHECK-NEXT: call float @__nv_erff(float %f)
; CHECK-NEXT: call double @__nv_erf(double %d)
; CHECK-NEXT: [[LONG:%.*]] = call i64 @__nv_llroundf(float %f)
; CHECK-NEXT: trunc i64 [[LONG]] to i32
; CHECK-COUNT-2: call float @__nv_expf(
define void @redirected(float %f, double %d, <2 x float> %v) {
  call float @llvm.sin.f32(float %f)
  frem double %d, %d
  call double @llvm.powi.f64.i32(double %d, i32 3)
  call float @erff(float %f)
  call double @erf(double %d)
  call i32 @llvm.lround.i32.f32(float %f)
  call <2 x float> @llvm.exp.v2f32(<2 x float> %v)
  ret void
}

; CHECK-LABEL: @short(
; CHECK: [[REST:%.*]] = call float @__nv_fmodf(
; CHECK-NEXT: fptrunc float [[REST]] to half
define half @short(half %x, half %y) {
  %rest = frem half %x, %y
  ret half %rest
}

; CHECK-LABEL: @two_results(
; CHECK: call void @__nv_sincos(double %d, ptr [[SINE:%.*]], ptr [[COSINE:%.*]])
; CHECK-DAG: [[S:%.*]] = load double, ptr [[SINE]]
; CHECK-DAG: [[C:%.*]] = load double, ptr [[COSINE]]
; CHECK: insertvalue {{.*}} double [[S]], 0
; CHECK: insertvalue {{.*}} double [[C]], 1
; CHECK: [[FRACTION:%.*]] = call double @__nv_modf(double %d, ptr
; CHECK: insertvalue {{.*}} double [[FRACTION]], 0
define void @two_results(double %d) {
  call { double, double } @llvm.sincos.f64(double %d)
  call { double, double } @llvm.modf.f64(double %d)
  ret void
}

; CHECK-LABEL: @kept(
; CHECK-NEXT: call float @llvm.sqrt.f32(
; CHECK-NEXT: call fp128 @llvm.sin.f128(
; CHECK-NEXT: call double @cbrt(
; CHECK-NEXT: call float @logb(
define void @kept(float %f, double %d, fp128 %q) {
  call float @llvm.sqrt.f32(float %f)
  call fp128 @llvm.sin.f128(fp128 %q)
  call double @cbrt(double %d)
  call float @logb(float %f)
  ret void
}

declare float @erff(float)
declare double @erf(double)
declare float @logb(float)

define double @cbrt(double %own) {
  ret double %own
}
