// The warp-wide functions.

// A value crosses the warp in 32-bit words. The last operand holds the segment mask and the lane at
// which a segment ends.
#define __WARPCC_SHUFFLE(name, mode, Lane, end)                                                  \
  __WARPCC_INTRINSIC int name(unsigned __mask, int __value, Lane __lane, int __width = 32) {     \
    return __nvvm_shfl_sync_##mode##_i32(__mask, __value, __lane, (32 - __width) << 8 | end);    \
  }                                                                                              \
  __WARPCC_INTRINSIC float name(unsigned __mask, float __value, Lane __lane, int __width = 32) { \
    return __nvvm_shfl_sync_##mode##_f32(__mask, __value, __lane, (32 - __width) << 8 | end);    \
  }                                                                                              \
  __WARPCC_SHUFFLE_WORDS(name, Lane, unsigned)                                                   \
  __WARPCC_SHUFFLE_WORDS(name, Lane, long)                                                       \
  __WARPCC_SHUFFLE_WORDS(name, Lane, unsigned long)                                              \
  __WARPCC_SHUFFLE_WORDS(name, Lane, long long)                                                  \
  __WARPCC_SHUFFLE_WORDS(name, Lane, unsigned long long)                                         \
  __WARPCC_SHUFFLE_WORDS(name, Lane, double)
#define __WARPCC_SHUFFLE_WORDS(name, Lane, T)                                            \
  __WARPCC_INTRINSIC T name(unsigned __mask, T __value, Lane __lane, int __width = 32) { \
    int __words[2] = {};                                                                 \
    __builtin_memcpy(__words, &__value, sizeof __value);                                 \
    __words[0] = name(__mask, __words[0], __lane, __width);                              \
    if (sizeof __value > 4) __words[1] = name(__mask, __words[1], __lane, __width);      \
    __builtin_memcpy(&__value, __words, sizeof __value);                                 \
    return __value;                                                                      \
  }

__WARPCC_SHUFFLE(__shfl_sync, idx, int, 31)
__WARPCC_SHUFFLE(__shfl_up_sync, up, unsigned, 0)
__WARPCC_SHUFFLE(__shfl_down_sync, down, unsigned, 31)
__WARPCC_SHUFFLE(__shfl_xor_sync, bfly, int, 31)
#undef __WARPCC_SHUFFLE_WORDS
#undef __WARPCC_SHUFFLE

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ < 700
// Before Volta a warp ran in step, and a shuffle needed no mask.
#define __WARPCC_UNMASKED(name, Lane)                                     \
  template <class _T>                                                     \
  __WARPCC_INTRINSIC _T name(_T __value, Lane __lane, int __width = 32) { \
    return name##_sync(__nvvm_activemask(), __value, __lane, __width);    \
  }
__WARPCC_UNMASKED(__shfl, int)
__WARPCC_UNMASKED(__shfl_up, unsigned)
__WARPCC_UNMASKED(__shfl_down, unsigned)
__WARPCC_UNMASKED(__shfl_xor, int)
#undef __WARPCC_UNMASKED
#endif

__WARPCC_INTRINSIC void __syncwarp(unsigned __mask = ~0u) { __nvvm_bar_warp_sync(__mask); }
__WARPCC_INTRINSIC void __barrier_sync(unsigned __id) { __nvvm_barrier_sync(__id); }
__WARPCC_INTRINSIC void __barrier_sync_count(unsigned __id, unsigned __n) { __nvvm_barrier_sync_cnt(__id, __n); }
__WARPCC_INTRINSIC int __all_sync(unsigned __mask, int __vote) { return __nvvm_vote_all_sync(__mask, __vote); }
__WARPCC_INTRINSIC int __any_sync(unsigned __mask, int __vote) { return __nvvm_vote_any_sync(__mask, __vote); }
__WARPCC_INTRINSIC int __uni_sync(unsigned __mask, int __vote) { return __nvvm_vote_uni_sync(__mask, __vote); }
__WARPCC_INTRINSIC unsigned __ballot_sync(unsigned __mask, int __vote) {
  return __nvvm_vote_ballot_sync(__mask, __vote);
}
__WARPCC_INTRINSIC unsigned __activemask() { return __nvvm_activemask(); }
__WARPCC_INTRINSIC unsigned __fns(unsigned __mask, unsigned __base, int __n) { return __nvvm_fns(__mask, __base, __n); }
