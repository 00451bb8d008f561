// Clang's wrapper of <complex> turns off libstdc++'s use of csqrt, cexp and their kin, which the GPU
// lacks. It does so for the host too, whose results would then differ from those of a .cpp file.
// This is the one header that <complex> includes between that change and its own text.
#pragma clang system_header
#include_next <bits/cpp_type_traits.h>
#if !defined(__CUDA_ARCH__) && defined(_GLIBCXX_COMPLEX) && _GLIBCXX11_USE_C99_COMPLEX
#undef _GLIBCXX_USE_C99_COMPLEX
#undef _GLIBCXX_USE_C99_COMPLEX_TR1
#define _GLIBCXX_USE_C99_COMPLEX 1
#define _GLIBCXX_USE_C99_COMPLEX_TR1 1
#endif

// The wrapper does not know that casin and the other inverse functions got a switch of their own in libstdc++ 14.
#ifdef __CUDA_ARCH__
#undef _GLIBCXX_USE_C99_COMPLEX_ARC
#endif
