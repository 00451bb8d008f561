// The functions that Clang calls behind the source's back, for virtual tables, complex arithmetic
// and the builtins in the library's algorithms. The GPU has no C or C++ runtime to supply them.
// Each is emitted only if something refers to its symbol.
#define __WARPCC_SYMBOL(Result, name, parameters)                     \
  __device__ inline Result __warpcc_##name parameters __asm__(#name); \
  __device__ inline Result __warpcc_##name parameters

__WARPCC_SYMBOL(void, abort, ()) { __warpcc::__fail("abort", "the program was aborted"); }
__WARPCC_SYMBOL(void, __cxa_pure_virtual, ()) { __warpcc::__fail("abort", "a pure virtual function was called"); }
__WARPCC_SYMBOL(void, __cxa_deleted_virtual, ()) { __warpcc::__fail("abort", "a deleted virtual function was called"); }

#define __WARPCC_STRINGS(Char, Pointer, Wanted, compare, find, length)                     \
  __WARPCC_SYMBOL(int, compare, (const Pointer* __a, const Pointer* __b, size_t __n)) {    \
    const Char *__x = (const Char*)__a, *__y = (const Char*)__b;                           \
    for (; __n; --__n, ++__x, ++__y)                                                       \
      if (*__x != *__y) return *__x < *__y ? -1 : 1;                                       \
    return 0;                                                                              \
  }                                                                                        \
  __WARPCC_SYMBOL(Pointer*, find, (const Pointer* __start, Wanted __wanted, size_t __n)) { \
    for (Char* __x = (Char*)__start; __n; --__n, ++__x)                                    \
      if (*__x == (Char)__wanted) return __x;                                              \
    return 0;                                                                              \
  }                                                                                        \
  __WARPCC_SYMBOL(size_t, length, (const Char* __text)) {                                  \
    size_t __n = 0;                                                                        \
    while (__text[__n]) ++__n;                                                             \
    return __n;                                                                            \
  }
__WARPCC_STRINGS(unsigned char, void, int, memcmp, memchr, strlen)
__WARPCC_STRINGS(wchar_t, wchar_t, wchar_t, wmemcmp, wmemchr, wcslen)

#undef __WARPCC_STRINGS
#undef __WARPCC_SYMBOL

// Clang reads a function from a precompiled header only when the source names it, so these would
// stay undefined. It always reads a host variable's type, and emits nothing for it on the device.
char __warpcc_runtime_symbols[sizeof(&__warpcc_abort, &__warpcc___cxa_pure_virtual, &__warpcc___cxa_deleted_virtual,
                                     &__warpcc_memcmp, &__warpcc_memchr, &__warpcc_strlen, &__warpcc_wmemcmp,
                                     &__warpcc_wmemchr, &__warpcc_wcslen, &__mulsc3, &__muldc3, &__divsc3, &__divdc3)];
