// Overrides whose results can be told from the library's.
extern "C" __device__ float __warpcc_ldexp_f32(float x, int n) { return x * exp2f(n) + 1000; }

// The wide types travel as their bits.
extern "C" __device__ unsigned __int128 __warpcc_mul_f128(unsigned __int128 x, unsigned __int128) { return x; }
