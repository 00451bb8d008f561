// Clang gives each pass the alignment of its own processor. In nvcc every pass has the host compiler's,
// and GCC's grows with the vector registers.
#undef __BIGGEST_ALIGNMENT__
#if defined(__WARPCC_HOST_IS_GCC) && defined(__AVX512F__)
#define __BIGGEST_ALIGNMENT__ 64
#elif defined(__WARPCC_HOST_IS_GCC) && defined(__AVX__)
#define __BIGGEST_ALIGNMENT__ 32
#else
#define __BIGGEST_ALIGNMENT__ 16
#endif
