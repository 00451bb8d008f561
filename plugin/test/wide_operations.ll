; RUN: warpcc-wide-operations
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @arithmetic(
; CHECK-NEXT: call x86_fp80 @__warpcc_sub_f80(x86_fp80 %x, x86_fp80 %x)
; CHECK-NEXT: call fp128 @__warpcc_neg_f128(fp128 %q)
; CHECK-NEXT: call fp128 @__warpcc_fmod_f128(
; CHECK-NEXT: [[ORDER:%.*]] = call i32 @__warpcc_compare_f128(
; CHECK-NEXT: and i32 [[ORDER]], 13
; CHECK: [[PRODUCT:%.*]] = call x86_fp80 @__warpcc_mul_f80(
; CHECK-NEXT: call x86_fp80 @__warpcc_add_f80(x86_fp80 [[PRODUCT]], x86_fp80 %x)
; CHECK-NEXT: call x86_fp80 @__warpcc_rint_f80(
; CHECK-COUNT-2: call fp128 @__warpcc_div_f128(
define void @arithmetic(x86_fp80 %x, fp128 %q, <2 x fp128> %v) {
  fsub x86_fp80 %x, %x
  fneg fp128 %q
  frem fp128 %q, %q
  fcmp ule fp128 %q, %q
  call x86_fp80 @llvm.fmuladd.f80(x86_fp80 %x, x86_fp80 %x, x86_fp80 %x)
  call x86_fp80 @nearbyintl(x86_fp80 %x)
  fdiv <2 x fp128> %v, %v
  ret void
}

; CHECK-LABEL: @conversions(
; CHECK-NEXT: [[ODD:%.*]] = call double @__warpcc_to_odd_f64_f80(x86_fp80 %x)
; CHECK-NEXT: fptrunc double [[ODD]] to float
; CHECK-NEXT: call fp128 @__warpcc_to_f128_f80(
; CHECK-NEXT: zext i32 %n to i128
; CHECK-NEXT: call x86_fp80 @__warpcc_to_f80_u128(
; CHECK-NEXT: call i128 @__warpcc_to_i128_f80(
; CHECK-NEXT: @llvm.smin.i128({{.*}}, i128 2147483647)
; CHECK-NEXT: @llvm.smax.i128({{.*}}, i128 -2147483648)
; CHECK-NEXT: trunc i128 {{.*}} to i16
; CHECK-NEXT: call double @__warpcc_to_f64_i128(i128 %long)
; CHECK-NEXT: call i128 @__warpcc_rem_i128(
define void @conversions(x86_fp80 %x, i32 %n, i128 %long) {
  fptrunc x86_fp80 %x to float
  fpext x86_fp80 %x to fp128
  uitofp i32 %n to x86_fp80
  fptosi x86_fp80 %x to i16
  sitofp i128 %long to double
  srem i128 %long, 10
  ret void
}

; CHECK-LABEL: @complex(
; CHECK-NEXT: [[SLOT:%.*]] = alloca x86_fp80
; CHECK-NEXT: [[REAL:%.*]] = call x86_fp80 @__warpcc_complex_div_f80({{.*}}, ptr [[SLOT]])
; CHECK: insertvalue {{.*}} [[REAL]], 0
define void @complex(x86_fp80 %x) {
  call { x86_fp80, x86_fp80 } @__divxc3(x86_fp80 %x, x86_fp80 %x, x86_fp80 %x, x86_fp80 %x)
  ret void
}

; CHECK-LABEL: @kept(
; CHECK-NEXT: udiv i128 %long, 16
; CHECK-NEXT: mul i128
; CHECK-NEXT: bitcast i128 %long to fp128
; CHECK-NEXT: select i1 %c, x86_fp80
; CHECK-NEXT: call x86_fp80 @control(
; CHECK-NEXT: fptosi double
define void @kept(x86_fp80 %x, i128 %long, double %d, i1 %c) {
  udiv i128 %long, 16
  mul i128 %long, %long
  bitcast i128 %long to fp128
  select i1 %c, x86_fp80 %x, x86_fp80 %x
  call x86_fp80 @control(x86_fp80 %x)
  fptosi double %d to i64
  ret void
}

declare x86_fp80 @nearbyintl(x86_fp80)
declare x86_fp80 @control(x86_fp80)
declare { x86_fp80, x86_fp80 } @__divxc3(x86_fp80, x86_fp80, x86_fp80, x86_fp80)
