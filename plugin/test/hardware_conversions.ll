; RUN: warpcc-hardware-conversions
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @clamped(
; CHECK-NEXT: call i32 @llvm.nvvm.f2i.rz(float %f)
; CHECK-NEXT: call i64 @llvm.nvvm.d2ull.rz(double %d)
; CHECK-NEXT: [[WORD:%.*]] = call i32 @llvm.nvvm.f2ui.rz(float %f)
; CHECK-NEXT: trunc i32 [[WORD]] to i8
; CHECK-NEXT: [[WIDER:%.*]] = fpext half %h to float
; CHECK-NEXT: call i32 @llvm.nvvm.f2i.rz(float [[WIDER]])
; CHECK-COUNT-2: call i32 @llvm.nvvm.d2i.rz(
; CHECK: call i32 @llvm.ctlz.i32(i32 %n, i1 false)
define void @clamped(float %f, double %d, half %h, <2 x double> %v, i32 %n) {
  fptosi float %f to i32
  fptoui double %d to i64
  call i8 @llvm.fptoui.sat.i8.f32(float %f)
  fptosi half %h to i32
  fptosi <2 x double> %v to <2 x i32>
  call i32 @llvm.ctlz.i32(i32 %n, i1 true)
  ret void
}

; CHECK-LABEL: @wide(
; CHECK-NEXT: fptosi float %f to i128
; CHECK-NEXT: fptoui fp128 %q to i32
; CHECK-NEXT: sitofp i32 %n to float
; CHECK-NEXT: ret i32 2147483647
define i32 @wide(float %f, fp128 %q, i32 %n) {
  fptosi float %f to i128
  call i32 @llvm.fptoui.sat.i32.f128(fp128 %q)
  sitofp i32 %n to float
  %most = call i32 @llvm.fptosi.sat.i32.f80(x86_fp80 0xK40638000000000000000)
  ret i32 %most
}
