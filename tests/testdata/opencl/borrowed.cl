// Builtins that come from libclc or from the consumer of SPIR-V, beside one of the library's.
kernel void borrowed(global float* xs, global float4* out, global int* count) {
  local float shared[64];
  const size_t i = get_global_id(0), lane = get_local_id(0);
  shared[lane] = xs[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  const float x = shared[63 - lane];
  out[i] = (float4)(sin(x), ldexp(exp(x), 3), sqrt(fabs(x)), dot((float2)(x, 2), (float2)(x, 4)));
  if (x > 0) atomic_inc(count);
}
