extern "C" __device__ float __warpcc_ldexp_f32(float x, int n) { return x + n; }
