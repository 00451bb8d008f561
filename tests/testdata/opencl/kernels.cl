// Calls every builtin of the device library. compare.cpp knows the order of the results.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define RESULT(array, k) array[k * get_global_size(0) + i]

#define MATH(T, W)                                                                                                  \
  kernel void math_##T##W(global T##W* xs, global T##W* ys, global int##W* ns, global T##W* out, global int##W* ints) { \
    const size_t i = get_global_id(0);                                                                              \
    const T##W x = xs[i], y = ys[i];                                                                                \
    int##W quotient;                                                                                                \
    RESULT(out, 0) = ldexp(x, ns[i]);                                                                               \
    RESULT(out, 1) = ldexp(x, *(global int*)&ns[i]);                                                                \
    RESULT(out, 2) = frexp(x, &RESULT(ints, 0));                                                                    \
    RESULT(out, 3) = logb(x);                                                                                       \
    RESULT(out, 4) = nextafter(x, y);                                                                               \
    RESULT(out, 5) = fmod(x, y);                                                                                    \
    RESULT(out, 6) = remainder(x, y);                                                                               \
    RESULT(out, 7) = remquo(x, y, &quotient);                                                                       \
    RESULT(ints, 1) = ilogb(x);                                                                                     \
    RESULT(ints, 2) = quotient;                                                                                     \
  }

#define BITS(T, W)                                             \
  kernel void bits_##T##W(global T##W* xs, global T##W* out) { \
    const size_t i = get_global_id(0);                         \
    RESULT(out, 0) = clz(xs[i]);                               \
    RESULT(out, 1) = ctz(xs[i]);                               \
  }

#define EACH_WIDTH(KERNEL, T) KERNEL(T, ) KERNEL(T, 2) KERNEL(T, 3) KERNEL(T, 4) KERNEL(T, 8) KERNEL(T, 16)

EACH_WIDTH(MATH, half)
EACH_WIDTH(MATH, float)
EACH_WIDTH(MATH, double)
EACH_WIDTH(BITS, char)
EACH_WIDTH(BITS, ushort)
EACH_WIDTH(BITS, int)
EACH_WIDTH(BITS, ulong)

kernel void work_items(global ulong* out) {
  out += 21 * get_global_linear_id();
  for (uint d = 0; d < get_work_dim(); ++d) {
    *out++ = get_global_id(d);
    *out++ = get_local_id(d);
    *out++ = get_group_id(d);
    *out++ = get_global_size(d);
    *out++ = get_local_size(d);
    *out++ = get_num_groups(d);
  }
  *out++ = get_local_linear_id();
  *out++ = get_global_offset(0);
  *out++ = get_enqueued_local_size(1);
}
