// Thrust sends every arithmetic type to CUB's radix sort, which does not know long double.
#pragma clang system_header
#include_next <cub/block/radix_rank_sort_operations.cuh>

#if !defined(__WARPCC_CUB_LONG_DOUBLE) && __LDBL_MANT_DIG__ > __DBL_MANT_DIG__
#define __WARPCC_CUB_LONG_DOUBLE
CUB_NAMESPACE_BEGIN

// A sort key is the number's bits without x87's padding, flipped so that they order as an integer.
template <>
struct NumericTraits<long double> {
  using UnsignedBits = __uint128_t;

  static constexpr int __padding = __LDBL_MANT_DIG__ == 64 ? 48 : 0;
  static constexpr UnsignedBits __all = ~UnsignedBits(0) << __padding, __sign = UnsignedBits(1) << 127;
  static constexpr UnsignedBits LOWEST_KEY = __all >> __padding, MAX_KEY = LOWEST_KEY >> 1;
  static constexpr Category CATEGORY = FLOATING_POINT;
  static constexpr bool is_primitive = false, PRIMITIVE = false, NULL_TYPE = false;

  static __host__ __device__ UnsignedBits TwiddleIn(UnsignedBits __bits) {
    __bits <<= __padding;
    return __bits ^ (__bits & __sign ? __all : __sign);
  }
  static __host__ __device__ UnsignedBits TwiddleOut(UnsignedBits __key) {
    return (__key ^ (__key & __sign ? __sign : __all)) >> __padding;
  }
};

// A stable sort takes the two zeros for equal.
template <>
struct BaseDigitExtractor<long double> {
  using TraitsT = NumericTraits<long double>;
  using UnsignedBits = TraitsT::UnsignedBits;

  static __host__ __device__ UnsignedBits ProcessFloatMinusZero(UnsignedBits __key) {
    const UnsignedBits __minus_zero = TraitsT::__sign ^ TraitsT::__all;
    return (__key & TraitsT::__all) == __minus_zero ? TraitsT::__sign | (__key & ~TraitsT::__all) : __key;
  }
};

CUB_NAMESPACE_END
#endif
