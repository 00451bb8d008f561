%struct.S = type { i32, i128, [2 x i128] }
%printf_args = type { i32, double }

@llvm22 = global %struct.S { i32 1, i128 u0x3ffdaaaaaaaaaaaaaaab, [2 x i128] [i128 u0x3fff0000000000000000000000000001, i128 u0x80000000000000000000000000000000] }
@llvm23 = global { i128, i128, i128, double, i128 } { i128 u0x3fff8000000000000000000000000000, i128 u0xffff8000000000000000, i128 u0x3ffd5555555555555555555555555555, double 1.500000e+00, i128 u0x7fffc000000000000000 }
@name = constant [6 x i8] c"fp128\00"
@format = constant [16 x i8] c"%d %-8.3Lf %%Lf\00"

define i128 @arithmetic(i128 %0, double %1, i1 %2) {
  %4 = call i128 @warpcc.fmul.x86_fp80.x86_fp80(i128 %0, i128 u0x40008000000000000000), !dbg !1
  %5 = call i1 @warpcc.fcmp.ule.i1.x86_fp80(i128 %4, i128 %0)
  %6 = select i1 %5, i128 %4, i128 u0x0
  %7 = call i128 @warpcc.sqrt.x86_fp80.x86_fp80(i128 %6)
  %8 = call half @warpcc.fptrunc.half.x86_fp80(i128 %7)
  %9 = fmul contract double %1, %1
  ret i128 %7
}

define <2 x i128> @vectors(<2 x i128> %0) {
  %2 = call <2 x i128> @warpcc.frem.fp128x2.fp128x2(<2 x i128> %0, <2 x i128> %0)
  ret <2 x i128> %2
}

define float @integers(i128 %0, i64 %1) {
  %3 = call i128 @warpcc.sdiv.i128.i128(i128 %0, i128 10)
  %4 = udiv i128 %3, 16
  %5 = call float @warpcc.sitofp.float.i128(i128 %4)
  %6 = sitofp i64 %1 to float
  ret float %5
}

define void @print(i128 %0) {
  %2 = alloca %printf_args, align 8
  %3 = getelementptr inbounds nuw %printf_args, ptr %2, i32 0, i32 1
  call void @warpcc.store_double.void.x86_fp80(i128 %0, ptr %3)
  %4 = call i32 @vprintf(ptr @warpcc.format.1, ptr %2)
  ret void
}

declare i32 @vprintf(ptr, ptr)
define internal void @warpcc.store_double.void.x86_fp80(i128 %a0, ptr %a1) alwaysinline nounwind {
  %v0 = call double @warpcc.fptrunc.double.x86_fp80(i128 %a0)
  store double %v0, ptr %a1
  ret void
}
@warpcc.format.1 = private unnamed_addr constant [16 x i8] c"%d %-8.3lf %%Lf\00"
declare i128 @__warpcc_sqrt_f80(i128)
define internal i128 @warpcc.sqrt.x86_fp80.x86_fp80(i128 %a0) alwaysinline nounwind {
  %v0 = call i128 @__warpcc_sqrt_f80(i128 %a0)
  ret i128 %v0
}
declare i128 @__warpcc_mul_f80(i128, i128)
define internal i128 @warpcc.fmul.x86_fp80.x86_fp80(i128 %a0, i128 %a1) alwaysinline nounwind {
  %v0 = call i128 @__warpcc_mul_f80(i128 %a0, i128 %a1)
  ret i128 %v0
}
declare i32 @__warpcc_compare_f80(i128, i128)
define internal i1 @warpcc.fcmp.ule.i1.x86_fp80(i128 %a0, i128 %a1) alwaysinline nounwind {
  %v0 = call i32 @__warpcc_compare_f80(i128 %a0, i128 %a1)
  %v1 = and i32 %v0, 13
  %v2 = icmp ne i32 %v1, 0
  ret i1 %v2
}
declare double @__warpcc_to_odd_f64_f80(i128)
define internal half @warpcc.fptrunc.half.x86_fp80(i128 %a0) alwaysinline nounwind {
  %v0 = call double @__warpcc_to_odd_f64_f80(i128 %a0)
  %v1 = fptrunc double %v0 to half
  ret half %v1
}
declare i128 @__warpcc_fmod_f128(i128, i128)
define internal i128 @warpcc.frem.fp128.fp128(i128 %a0, i128 %a1) alwaysinline nounwind {
  %v0 = call i128 @__warpcc_fmod_f128(i128 %a0, i128 %a1)
  ret i128 %v0
}
define internal <2 x i128> @warpcc.frem.fp128x2.fp128x2(<2 x i128> %a0, <2 x i128> %a1) alwaysinline nounwind {
  %v0 = extractelement <2 x i128> %a0, i32 0
  %v1 = extractelement <2 x i128> %a1, i32 0
  %v2 = call i128 @warpcc.frem.fp128.fp128(i128 %v0, i128 %v1)
  %v3 = insertelement <2 x i128> poison, i128 %v2, i32 0
  %v4 = extractelement <2 x i128> %a0, i32 1
  %v5 = extractelement <2 x i128> %a1, i32 1
  %v6 = call i128 @warpcc.frem.fp128.fp128(i128 %v4, i128 %v5)
  %v7 = insertelement <2 x i128> %v3, i128 %v6, i32 1
  ret <2 x i128> %v7
}
declare i128 @__warpcc_div_i128(i128, i128)
define internal i128 @warpcc.sdiv.i128.i128(i128 %a0, i128 %a1) alwaysinline nounwind {
  %v0 = call i128 @__warpcc_div_i128(i128 %a0, i128 %a1)
  ret i128 %v0
}
declare double @__warpcc_to_odd_f64_i128(i128)
define internal float @warpcc.sitofp.float.i128(i128 %a0) alwaysinline nounwind {
  %v0 = call double @__warpcc_to_odd_f64_i128(i128 %a0)
  %v1 = fptrunc double %v0 to float
  ret float %v1
}
declare double @__warpcc_to_f64_f80(i128)
define internal double @warpcc.fptrunc.double.x86_fp80(i128 %a0) alwaysinline nounwind {
  %v0 = call double @__warpcc_to_f64_f80(i128 %a0)
  ret double %v0
}
