// The names that the prelude's headers use and nvcc leaves to the program. Any -D of them is put aside here,
// and return_names.h restores each as it was. TestPreludeLeavesNamesFree finds those that are missing.
#pragma clang system_header
// clang-format off

#define __WARPCC_BORROWED_WORDS(X) \
  X(new) X(always_inline) X(noinline) X(noreturn) X(weak) X(ah) X(al) X(fa) X(l) X(q) X(rtwoa) X(t1) X(t2) X(t3) \
  X(twoa) X(u1) X(u2) X(v1) X(v2) X(aS_hi) X(aS_lo) X(aU_hi) X(aU_lo) X(ans) X(ansI_hi) X(ansI_lo) X(ansU_hi) \
  X(ansU_lo) X(bS_hi) X(bS_lo) X(bU_hi) X(bU_lo) X(cS_hi) X(cS_lo) X(cU_hi) X(cU_lo) X(sS_hi) X(sS_lo) \
  X(cluster_cta_mask) X(property) X(src_size) X(target_block_rank) X(condition) X(file) X(function) X(line) X(N) \
  X(op_type) X(str) X(wcslen) X(wmemchr) X(wmemcmp) X(float_round_style) X(round_indeterminate) X(round_toward_zero) \
  X(round_to_nearest) X(round_toward_infinity) X(round_toward_neg_infinity) X(float_denorm_style) \
  X(denorm_indeterminate) X(denorm_absent) X(denorm_present) X(is_specialized) X(digits) X(digits10) X(max_digits10) \
  X(is_integer) X(is_exact) X(radix) X(min_exponent) X(min_exponent10) X(max_exponent) X(max_exponent10) \
  X(has_infinity) X(has_quiet_NaN) X(has_signaling_NaN) X(has_denorm) X(has_denorm_loss) X(is_iec559) X(is_bounded) \
  X(is_modulo) X(traps) X(tinyness_before) X(round_style) X(numeric_limits) X(lowest) X(epsilon) X(round_error) \
  X(infinity) X(quiet_NaN) X(signaling_NaN) X(denorm_min)

// Clang's wrapper reads <math_constants.h>, which a source may then include for itself.
#define __WARPCC_BORROWED_MACROS(X) \
  X(__MATH_CONSTANTS_H__) X(CUDART_INF_F) X(CUDART_NAN_F) X(CUDART_MIN_DENORM_F) X(CUDART_MAX_NORMAL_F) \
  X(CUDART_NEG_ZERO_F) X(CUDART_ZERO_F) X(CUDART_ONE_F) X(CUDART_SQRT_HALF_F) X(CUDART_SQRT_HALF_HI_F) \
  X(CUDART_SQRT_HALF_LO_F) X(CUDART_SQRT_TWO_F) X(CUDART_THIRD_F) X(CUDART_PIO4_F) X(CUDART_PIO2_F) \
  X(CUDART_3PIO4_F) X(CUDART_2_OVER_PI_F) X(CUDART_SQRT_2_OVER_PI_F) X(CUDART_PI_F) X(CUDART_L2E_F) X(CUDART_L2T_F) \
  X(CUDART_LG2_F) X(CUDART_LGE_F) X(CUDART_LN2_F) X(CUDART_LNT_F) X(CUDART_LNPI_F) X(CUDART_TWO_TO_M126_F) \
  X(CUDART_TWO_TO_126_F) X(CUDART_NORM_HUGE_F) X(CUDART_TWO_TO_23_F) X(CUDART_TWO_TO_24_F) X(CUDART_TWO_TO_31_F) \
  X(CUDART_TWO_TO_32_F) X(CUDART_REMQUO_BITS_F) X(CUDART_REMQUO_MASK_F) X(CUDART_TRIG_PLOSS_F) X(CUDART_INF) \
  X(CUDART_NAN) X(CUDART_NEG_ZERO) X(CUDART_MIN_DENORM) X(CUDART_ZERO) X(CUDART_ONE) X(CUDART_SQRT_TWO) \
  X(CUDART_SQRT_HALF) X(CUDART_SQRT_HALF_HI) X(CUDART_SQRT_HALF_LO) X(CUDART_THIRD) X(CUDART_TWOTHIRD) \
  X(CUDART_PIO4) X(CUDART_PIO4_HI) X(CUDART_PIO4_LO) X(CUDART_PIO2) X(CUDART_PIO2_HI) X(CUDART_PIO2_LO) \
  X(CUDART_3PIO4) X(CUDART_2_OVER_PI) X(CUDART_PI) X(CUDART_PI_HI) X(CUDART_PI_LO) X(CUDART_SQRT_2PI) \
  X(CUDART_SQRT_2PI_HI) X(CUDART_SQRT_2PI_LO) X(CUDART_SQRT_PIO2) X(CUDART_SQRT_PIO2_HI) X(CUDART_SQRT_PIO2_LO) \
  X(CUDART_SQRT_2OPI) X(CUDART_L2E) X(CUDART_L2E_HI) X(CUDART_L2E_LO) X(CUDART_L2T) X(CUDART_LG2) X(CUDART_LG2_HI) \
  X(CUDART_LG2_LO) X(CUDART_LGE) X(CUDART_LGE_HI) X(CUDART_LGE_LO) X(CUDART_LN2) X(CUDART_LN2_HI) X(CUDART_LN2_LO) \
  X(CUDART_LNT) X(CUDART_LNT_HI) X(CUDART_LNT_LO) X(CUDART_LNPI) X(CUDART_LN2_X_1024) X(CUDART_LN2_X_1025) \
  X(CUDART_LN2_X_1075) X(CUDART_LG2_X_1024) X(CUDART_LG2_X_1075) X(CUDART_TWO_TO_23) X(CUDART_TWO_TO_52) \
  X(CUDART_TWO_TO_53) X(CUDART_TWO_TO_54) X(CUDART_TWO_TO_M54) X(CUDART_TWO_TO_M1022) X(CUDART_TRIG_PLOSS) \
  X(CUDART_DBL2INT_CVT)

#define __WARPCC_PRAGMA(text) _Pragma(#text)
#define __WARPCC_BORROW(name) __WARPCC_PRAGMA(push_macro(#name))
__WARPCC_BORROWED_WORDS(__WARPCC_BORROW)
__WARPCC_BORROWED_MACROS(__WARPCC_BORROW)
#undef __WARPCC_BORROW

// Attributes, in Clang's headers and ours. Leak detectors define new.
#undef new
#undef always_inline
#undef noinline
#undef noreturn
#undef weak

// The toolkit's math functions for the host, which nvcc reads only after the source.
#undef ah
#undef al
#undef fa
#undef l
#undef q
#undef rtwoa
#undef t1
#undef t2
#undef t3
#undef twoa
#undef u1
#undef u2
#undef v1
#undef v2

// The toolkit's intrinsics, which nvcc reads only for some GPUs.
#undef aS_hi
#undef aS_lo
#undef aU_hi
#undef aU_lo
#undef ans
#undef ansI_hi
#undef ansI_lo
#undef ansU_hi
#undef ansU_lo
#undef bS_hi
#undef bS_lo
#undef bU_hi
#undef bU_lo
#undef cS_hi
#undef cS_lo
#undef cU_hi
#undef cU_lo
#undef sS_hi
#undef sS_lo
#undef cluster_cta_mask
#undef property
#undef src_size
#undef target_block_rank

// Clang's stand-in for libstdc++'s assertions, and its textures.
#undef condition
#undef file
#undef function
#undef line
#undef N
#undef op_type
#undef str

// std/runtime.h
#undef wcslen
#undef wmemchr
#undef wmemcmp

// <limits>, which nvcc does not read before C++17.
#undef float_round_style
#undef round_indeterminate
#undef round_toward_zero
#undef round_to_nearest
#undef round_toward_infinity
#undef round_toward_neg_infinity
#undef float_denorm_style
#undef denorm_indeterminate
#undef denorm_absent
#undef denorm_present
#undef is_specialized
#undef digits
#undef digits10
#undef max_digits10
#undef is_integer
#undef is_exact
#undef radix
#undef min_exponent
#undef min_exponent10
#undef max_exponent
#undef max_exponent10
#undef has_infinity
#undef has_quiet_NaN
#undef has_signaling_NaN
#undef has_denorm
#undef has_denorm_loss
#undef is_iec559
#undef is_bounded
#undef is_modulo
#undef traps
#undef tinyness_before
#undef round_style
#undef numeric_limits
#undef lowest
#undef epsilon
#undef round_error
#undef infinity
#undef quiet_NaN
#undef signaling_NaN
#undef denorm_min
