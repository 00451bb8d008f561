// Applies a function to all 2^32 bit patterns. With LIBDEVICE the functions are NVIDIA's.
#ifdef LIBDEVICE
float __nv_frexpf(float, int*), __nv_logbf(float), __nv_ldexpf(float, int), __nv_nextafterf(float, float);
float __nv_fmodf(float, float), __nv_remainderf(float, float);
int __nv_ilogbf(float), __nv_clz(int), __nv_brev(int);
#define frexp __nv_frexpf
#define logb __nv_logbf
#define ilogb __nv_ilogbf
#define ldexp __nv_ldexpf
#define nextafter __nv_nextafterf
#define fmod __nv_fmodf
#define remainder __nv_remainderf
#define clz __nv_clz
#define ctz(x) __nv_clz(__nv_brev(x))
#endif

// Spelled out, so that only the function under test differs between the libraries.
#define ITEMS (1u << 20)
#define ITEM (__nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() + __nvvm_read_ptx_sreg_tid_x())

// A step of 1 visits the patterns in order, and a large odd one mixes all kinds within a warp.
// step[1] is ITEMS steps, passed in so that the compiler can assume nothing about the inputs.
// check_ hashes each result, with all NaNs alike; time_ adds as little work as it can.
#define SWEEP(name, expression)                                          \
  kernel void check_##name(global uint* step, global uint* out) {        \
    uint hash = 0;                                                       \
    for (uint k = 0; k < 4096; ++k) {                                    \
      const uint bits = (ITEM + k * ITEMS) * *step;                      \
      const float x = as_float(bits), y = second(bits);                  \
      int n = 0;                                                         \
      const __typeof__(expression) result = expression;                  \
      hash = mix_in(hash, result != result ? 0x7fc00000 : as_uint(result)); \
      hash = mix_in(hash, n);                                            \
    }                                                                    \
    out[ITEM] = hash;                                                    \
  }                                                                      \
  kernel void time_##name(global uint* step, global uint* out) {         \
    const uint stride = step[1];                                         \
    uint sum = 0, bits = ITEM * *step;                                   \
    _Pragma("unroll 8") for (uint k = 0; k < 4096; ++k, bits += stride) { \
      const float x = as_float(bits), y = second(bits);                  \
      int n = 0;                                                         \
      sum += as_uint(expression);                                        \
      sum += n;                                                          \
    }                                                                    \
    out[ITEM] = sum;                                                     \
  }

static uint mix_in(uint hash, uint value) { return ((hash << 5 | hash >> 27) ^ value) * 0x9e3779b1; }
static float second(uint bits) { return as_float(bits * 0x2545f491); }
static float nearby(float x, float y) { return as_float(as_uint(x) ^ (as_uint(y) >> 5)); }

SWEEP(frexp, frexp(x, &n))
SWEEP(ilogb, ilogb(x))
SWEEP(logb, logb(x))
SWEEP(clz, clz(bits))
SWEEP(ctz, ctz(bits))
SWEEP(ldexp, ldexp(x, as_int(y) >> 23))
SWEEP(nextafter, nextafter(x, y))
SWEEP(fmod, fmod(x, y))
SWEEP(fmod_nearby, fmod(x, nearby(x, y)))
SWEEP(remainder, remainder(x, y))
