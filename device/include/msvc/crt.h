// What CUDA sources need of a C library, and Microsoft's lacks.

// Its assert passes wide strings.
static __device__ inline void _wassert(const wchar_t* __message, const wchar_t* __file, unsigned __line) {
  ::__assertfail((const char*)__message, (const char*)__file, __line, nullptr, sizeof(wchar_t));
}

// CCCL calls this wherever the compiler is not cl itself. As a template it gives way to a project's own.
template <class = void>
__attribute__((__error__("Windows has no aligned_alloc; use _aligned_malloc"))) void* aligned_alloc(size_t, size_t);

// The STL's constexpr functions call these where the other libraries use builtins.
#ifdef __CUDA_ARCH__
template <class = void>
__device__ void* memmove(void* __to, const void* __from, size_t __n) {
  return __builtin_memmove(__to, __from, __n);
}
template <class = void>
__device__ int memcmp(const void* __a, const void* __b, size_t __n) {
  return __builtin_memcmp(__a, __b, __n);
}
template <class = void>
__device__ void* memchr(const void* __start, int __wanted, size_t __n) {
  return __builtin_memchr(__start, __wanted, __n);
}

#define __WARPCC_ROTATIONS(Word, Count, suffix, bits)                \
  template <class = void>                                            \
  static __device__ inline Word _rotl##suffix(Word __x, Count __n) { \
    return __builtin_rotateleft##bits(__x, __n);                     \
  }                                                                  \
  template <class = void>                                            \
  static __device__ inline Word _rotr##suffix(Word __x, Count __n) { \
    return __builtin_rotateright##bits(__x, __n);                    \
  }
__WARPCC_ROTATIONS(unsigned char, unsigned char, 8, 8)
__WARPCC_ROTATIONS(unsigned short, unsigned char, 16, 16)
__WARPCC_ROTATIONS(unsigned, int, , 32)
__WARPCC_ROTATIONS(unsigned long long, int, 64, 64)
#undef __WARPCC_ROTATIONS
#endif
