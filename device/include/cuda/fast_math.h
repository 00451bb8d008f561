// Under --use_fast_math nvcc swaps these functions for intrinsics. Clang swaps only sine, cosine
// and two logarithms, which leaves kernels that use the others up to five times slower.
#ifdef __CLANG_GPU_APPROX_TRANSCENDENTALS__
#define __nv_expf __nv_fast_expf
#define __nv_exp10f __nv_fast_exp10f
#define __nv_log10f __nv_fast_log10f
#define __nv_powf __nv_fast_powf
#define __nv_tanf __nv_fast_tanf
#define __nv_tanhf __nv_fast_tanhf
#endif
