// The intrinsics on two halves or four bytes of a word, in plain arithmetic on the whole word. Clang's use the
// video instructions, which ptxas emulates lane by lane at five to eight times the cost.
// The overlay of Clang's header has each __vadd4 and the like call an __nv_vadd4, which is defined here.
#define __WARPCC_INLINE inline __attribute__((device, __always_inline__))

namespace __warpcc {
// The top bit of each lane, which also says how wide the lanes are.
enum __lanes : unsigned { __halves = 0x80008000, __bytes = 0x80808080 };

#define __WARPCC_LANES(name) __WARPCC_INLINE unsigned name(__lanes __tops, unsigned __a, unsigned __b)

// Fills each lane with its top bit.
__WARPCC_INLINE unsigned __spread(__lanes __tops, unsigned __x) {
  return __nvvm_prmt(__x, 0, __tops == __bytes ? 0xba98 : 0xbb99);
}
__WARPCC_INLINE unsigned __top_as_one(__lanes __tops, unsigned __x) {
  return (__x & __tops) >> (__tops == __bytes ? 7 : 15);
}
__WARPCC_INLINE unsigned __choose(__lanes __tops, unsigned __top, unsigned __yes, unsigned __no) {
  return __no ^ ((__yes ^ __no) & __spread(__tops, __top));
}

// A comparison answers in the top bits.
__WARPCC_LANES(__lanes_ne) { return (((__a ^ __b) & ~__tops) + ~__tops) | (__a ^ __b); }
__WARPCC_LANES(__lanes_ge_below_top) { return (__a | __tops) - (__b & ~__tops); }
__WARPCC_LANES(__lanes_geu) { return (__a & ~__b) | (~(__a ^ __b) & __lanes_ge_below_top(__tops, __a, __b)); }
__WARPCC_LANES(__lanes_ges) { return (~__a & __b) | (~(__a ^ __b) & __lanes_ge_below_top(__tops, __a, __b)); }

__WARPCC_LANES(__lanes_add) { return ((__a & ~__tops) + (__b & ~__tops)) ^ ((__a ^ __b) & __tops); }
__WARPCC_LANES(__lanes_sub) { return __lanes_ge_below_top(__tops, __a, __b) ^ (~(__a ^ __b) & __tops); }
__WARPCC_LANES(__lanes_addus) {
  return __lanes_add(__tops, __a, __b) | ~__spread(__tops, __lanes_geu(__tops, ~__a, __b));
}
__WARPCC_LANES(__lanes_subus) {
  return __lanes_sub(__tops, __a, __b) & __spread(__tops, __lanes_geu(__tops, __a, __b));
}

// A signed lane that overflows goes to the end on its first operand's side.
__WARPCC_LANES(__lanes_addss) {
  const unsigned __sum = __lanes_add(__tops, __a, __b);
  return __choose(__tops, ~(__a ^ __b) & (__a ^ __sum), __spread(__tops, __a) ^ ~__tops, __sum);
}
__WARPCC_LANES(__lanes_subss) {
  const unsigned __difference = __lanes_sub(__tops, __a, __b);
  return __choose(__tops, (__a ^ __b) & (__a ^ __difference), __spread(__tops, __a) ^ ~__tops, __difference);
}

__WARPCC_LANES(__lanes_half_of_unlike) { return ((__a ^ __b) >> 1) & ~__tops; }
__WARPCC_LANES(__lanes_haddu) { return (__a & __b) + __lanes_half_of_unlike(__tops, __a, __b); }
__WARPCC_LANES(__lanes_avgu) { return (__a | __b) - __lanes_half_of_unlike(__tops, __a, __b); }
// A tie rounds away from zero.
__WARPCC_LANES(__lanes_avgs) {
  const unsigned __down = __lanes_haddu(__tops, __a ^ __tops, __b ^ __tops);
  return (__down + (__top_as_one(__tops, __down) & (__a ^ __b))) ^ __tops;
}

// Halves have an instruction for these from sm_90.
#define __WARPCC_EXTREME(name, which, sign, T, greater, less)                                                       \
  __WARPCC_LANES(name) {                                                                                            \
    typedef T __pair __attribute__((__ext_vector_type__(2)));                                                       \
    if (__tops == __bytes) return __choose(__tops, __lanes_ge##sign(__tops, __a, __b), greater, less);              \
    return __builtin_bit_cast(                                                                                      \
        unsigned, __builtin_elementwise_##which(__builtin_bit_cast(__pair, __a), __builtin_bit_cast(__pair, __b))); \
  }
__WARPCC_EXTREME(__lanes_maxs, max, s, short, __a, __b)
__WARPCC_EXTREME(__lanes_mins, min, s, short, __b, __a)
__WARPCC_EXTREME(__lanes_maxu, max, u, unsigned short, __a, __b)
__WARPCC_EXTREME(__lanes_minu, min, u, unsigned short, __b, __a)
#undef __WARPCC_EXTREME

// Unsigned bytes have the only video instruction that is not emulated.
__WARPCC_LANES(__lanes_absdiffu) {
  if (__tops == __halves) return __lanes_maxu(__tops, __a, __b) - __lanes_minu(__tops, __a, __b);
  __asm__("vabsdiff4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(__a) : "r"(__a), "r"(__b), "r"(0));
  return __a;
}
__WARPCC_LANES(__lanes_sadu) {
  if (__tops == __halves)
    return (__lanes_absdiffu(__tops, __a, __b) >> 16) + (__lanes_absdiffu(__tops, __a, __b) & 0xffff);
  __asm__("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(__a) : "r"(__a), "r"(__b), "r"(0));
  return __a;
}
__WARPCC_LANES(__lanes_absdiffs) { return __lanes_absdiffu(__tops, __a ^ __tops, __b ^ __tops); }
__WARPCC_LANES(__lanes_sads) { return __lanes_sadu(__tops, __a ^ __tops, __b ^ __tops); }
#undef __WARPCC_LANES
}  // namespace __warpcc

#define __WARPCC_SIMD_WIDTH(name, lanes, parameters, value) \
  __WARPCC_INLINE unsigned name parameters {                \
    using namespace __warpcc;                               \
    const __lanes __tops = lanes;                           \
    return value;                                           \
  }
#define __WARPCC_SIMD(name, parameters, value)              \
  __WARPCC_SIMD_WIDTH(name##2, __halves, parameters, value) \
  __WARPCC_SIMD_WIDTH(name##4, __bytes, parameters, value)
#define __WARPCC_BINARY(name) \
  __WARPCC_SIMD(__nv_v##name, (unsigned __a, unsigned __b), __lanes_##name(__tops, __a, __b))
#define __WARPCC_COMPARE(name, top)                                                   \
  __WARPCC_SIMD(__nv_vcmp##name, (unsigned __a, unsigned __b), __spread(__tops, top)) \
  __WARPCC_SIMD(__nv_vset##name, (unsigned __a, unsigned __b), __top_as_one(__tops, top))

// clang-format off
__WARPCC_BINARY(add) __WARPCC_BINARY(addss) __WARPCC_BINARY(addus)
__WARPCC_BINARY(sub) __WARPCC_BINARY(subss) __WARPCC_BINARY(subus)
__WARPCC_BINARY(avgs) __WARPCC_BINARY(avgu) __WARPCC_BINARY(haddu)
__WARPCC_BINARY(maxs) __WARPCC_BINARY(maxu) __WARPCC_BINARY(mins) __WARPCC_BINARY(minu)
__WARPCC_BINARY(absdiffs) __WARPCC_BINARY(absdiffu) __WARPCC_BINARY(sads) __WARPCC_BINARY(sadu)

__WARPCC_SIMD(__nv_vabs, (unsigned __a), __lanes_absdiffs(__tops, __a, 0))
__WARPCC_SIMD(__nv_vabsss, (unsigned __a), __lanes_absdiffs(__tops, __a, 0) - __top_as_one(__tops, __lanes_absdiffs(__tops, __a, 0)))
__WARPCC_SIMD(__nv_vneg, (unsigned __a), __lanes_sub(__tops, 0, __a))
__WARPCC_SIMD(__nv_vnegss, (unsigned __a), __lanes_subss(__tops, 0, __a))

__WARPCC_COMPARE(eq, ~__lanes_ne(__tops, __a, __b))   __WARPCC_COMPARE(ne, __lanes_ne(__tops, __a, __b))
__WARPCC_COMPARE(ges, __lanes_ges(__tops, __a, __b))  __WARPCC_COMPARE(geu, __lanes_geu(__tops, __a, __b))
__WARPCC_COMPARE(les, __lanes_ges(__tops, __b, __a))  __WARPCC_COMPARE(leu, __lanes_geu(__tops, __b, __a))
__WARPCC_COMPARE(lts, ~__lanes_ges(__tops, __a, __b)) __WARPCC_COMPARE(ltu, ~__lanes_geu(__tops, __a, __b))
__WARPCC_COMPARE(gts, ~__lanes_ges(__tops, __b, __a)) __WARPCC_COMPARE(gtu, ~__lanes_geu(__tops, __b, __a))
// clang-format on

#undef __WARPCC_COMPARE
#undef __WARPCC_BINARY
#undef __WARPCC_SIMD
#undef __WARPCC_SIMD_WIDTH
#undef __WARPCC_INLINE
