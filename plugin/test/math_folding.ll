; RUN: warpcc-mark-math
; RUN(FOLD): warpcc-mark-math,warpcc-fold-math
; RUN(FINISH): warpcc-mark-math,warpcc-finish-math
target triple = "nvptx64-nvidia-cuda"

declare float @__nv_sinf(float)
declare double @__nv_pow(double, double)
declare double @__nv_log(double)
declare double @__nv_tgamma(double)
declare void @use(...)

; CHECK-LABEL: @constants(
; CHECK-NEXT: %sine = call float @__nv_sinf(float 1.0
; CHECK-NEXT: [[MARKED:%.*]] = call float @cuda.fold.sin.f32(float %sine, float 1.0
; CHECK: @use(float [[MARKED]], {{.*}}, double %gamma)
; FOLD-LABEL: @constants(
; FOLD: [[SQUARE:%.*]] = fmul double %x, %x
; FOLD: @use(float 0x3FEAED5480000000, double 1.024000e+03, double [[SQUARE]], double %gamma)
; FINISH: @use(float %sine, double %power, double %square, double %gamma)
; FINISH-NOT: cuda.fold
define void @constants(double %x) {
  %sine = call float @__nv_sinf(float 1.0)
  %power = call double @__nv_pow(double 2.0, double 10.0)
  %square = call double @__nv_pow(double %x, double 2.0)
  %gamma = call double @__nv_tgamma(double 3.0)
  call void (...) @use(float %sine, double %power, double %square, double %gamma)
  ret void
}

; The GPU's modes decide about arguments and results that are not normal.
; FOLD-LABEL: @left_to_the_gpu(
; FOLD-COUNT-2: @cuda.fold.log.f64(
; FOLD: @cuda.fold.pow.f64(
; FOLD: @cuda.fold.sin.f32(
define void @left_to_the_gpu() {
  call double @__nv_log(double -1.0)
  call double @__nv_log(double 0.0)
  call double @__nv_pow(double 2.0, double -1030.0)
  call float @__nv_sinf(float 0x3800000000000000)
  ret void
}

; FOLD-LABEL: @repeated(
; FOLD: [[GUARDED:%.*]] = call double @cuda.fold.log.f64(double %guarded,
; FOLD: [[FIRST:%.*]] = call double @cuda.fold.log.f64(double %first,
; FOLD: [[OTHER:%.*]] = call double @cuda.fold.log.f64(double %other,
; FOLD: @use(double [[FIRST]], double [[FIRST]], double [[OTHER]])
define void @repeated(double %x, double %y, i1 %c) {
  br i1 %c, label %maybe, label %join
maybe:
  %guarded = call double @__nv_log(double %x)
  br label %join
join:
  %first = call double @__nv_log(double %x)
  %again = call double @__nv_log(double %x)
  %other = call double @__nv_log(double %y)
  call void (...) @use(double %first, double %again, double %other)
  ret void
}

; FOLD-LABEL: @intrinsics(
; FOLD: [[SIZE:%.*]] = call float @llvm.fabs.f32(
; FOLD: @use(i32 1072693248, double 2.000000e+00, float [[SIZE]])
define void @intrinsics(float %x) {
  %high = call i32 @llvm.nvvm.d2i.hi(double 1.0)
  %whole = call double @llvm.nvvm.lohi.i2d(i32 0, i32 1073741824)
  %size = call float @llvm.nvvm.fabs.f32(float %x)
  call void (...) @use(i32 %high, double %whole, float %size)
  ret void
}

; FOLD-LABEL: @flushing(
; FOLD-NEXT: call float @llvm.nvvm.fabs.f32(
define float @flushing(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %size = call float @llvm.nvvm.fabs.f32(float %x)
  ret float %size
}
