// Builtins that come from libclc or from the consumer of SPIR-V, and those that the library mends for SPIR-V.
kernel void borrowed(global float* xs, global float4* out, global int* counts) {
  local float shared[64];
  const size_t i = get_global_id(0), lane = get_local_id(0);
  shared[lane] = xs[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  const float x = convert_float(shared[63 - lane]);
  out[i] = (float4)(sin(x), ldexp(exp(x), 3), sqrt(fabs(x)), dot((float2)(x, 2), (float2)(x, 4)));
  if (x > 0) atomic_inc(&counts[0]);
  atom_min(&counts[1], (int)x);
}

#define WIDEN(x) __builtin_convertvector(x, long4)
#define TO(T)                             \
  *out++ = WIDEN(convert_##T##4(x));      \
  *out++ = WIDEN(convert_##T##4_sat(x));  \
  *out++ = convert_##T##_sat_rte(x.x);

#define SIGNS(T)                                              \
  kernel void signs_##T(global T##4 * xs, global long4* out) { \
    const T##4 x = xs[get_global_id(0)];                      \
    out += 25 * get_global_id(0);                             \
    TO(char) TO(uchar) TO(short) TO(ushort) TO(int) TO(uint) TO(long) TO(ulong) \
    const long4 wide = WIDEN(x);                              \
    *out = (long4)(any(wide), all(wide), any(x.xy != x.zw), all((char)x.x)); \
  }

SIGNS(char)
SIGNS(ushort)
SIGNS(int)
SIGNS(uint)
SIGNS(long)
SIGNS(ulong)
