%struct.S = type { i32, x86_fp80, [2 x fp128] }
%printf_args = type { i32, x86_fp80 }

@llvm22 = global %struct.S { i32 1, x86_fp80 0xK3FFDAAAAAAAAAAAAAAAB, [2 x fp128] [fp128 0xL00000000000000013FFF000000000000, fp128 0xL00000000000000008000000000000000] }
@llvm23 = global { fp128, x86_fp80, fp128, double, x86_fp80 } { fp128 1.500000e+00, x86_fp80 -inf, fp128 f0x3FFD5555555555555555555555555555, double 1.500000e+00, x86_fp80 +qnan }
@name = constant [6 x i8] c"fp128\00"
@format = constant [16 x i8] c"%d %-8.3Lf %%Lf\00"

define nofpclass(nan) x86_fp80 @arithmetic(x86_fp80 nofpclass(inf) %0, double %1, i1 %2) {
  %4 = fmul contract x86_fp80 %0, 0xK40008000000000000000, !dbg !1
  %5 = fcmp contract ule x86_fp80 %4, %0
  %6 = select contract i1 %5, x86_fp80 %4, x86_fp80 0xK00000000000000000000
  %7 = call contract x86_fp80 @llvm.sqrt.f80(x86_fp80 %6)
  %8 = fptrunc x86_fp80 %7 to half
  %9 = fmul contract double %1, %1
  ret x86_fp80 %7
}

define <2 x fp128> @vectors(<2 x fp128> %0) {
  %2 = frem <2 x fp128> %0, %0
  ret <2 x fp128> %2
}

define float @integers(i128 %0, i64 %1) {
  %3 = sdiv i128 %0, 10
  %4 = udiv i128 %3, 16
  %5 = sitofp i128 %4 to float
  %6 = sitofp i64 %1 to float
  ret float %5
}

define void @print(x86_fp80 %0) {
  %2 = alloca %printf_args, align 8
  %3 = getelementptr inbounds nuw %printf_args, ptr %2, i32 0, i32 1
  store x86_fp80 %0, ptr %3, align 16
  %4 = call i32 @vprintf(ptr @format, ptr %2)
  ret void
}

declare x86_fp80 @llvm.sqrt.f80(x86_fp80)
declare i32 @vprintf(ptr, ptr)
