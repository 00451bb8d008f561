// The math and library functions that nvcc has and Clang's wrapper lacks or gets wrong.
#define __WARPCC_DEVICE static __device__ __forceinline__

__WARPCC_DEVICE float pow(float __x, float __y) { return powf(__x, __y); }
template <class _X, class _Y>
__WARPCC_DEVICE
    typename __clang_cuda_enable_if<__is_arithmetic(_X) && __is_arithmetic(_Y) && sizeof(_X) <= 8 && sizeof(_Y) <= 8,
                                    double>::type
    pow(_X __x, _Y __y) {
  return pow((double)__x, (double)__y);
}
namespace std {
using ::pow;
}

#undef __nv_tanhf
extern "C" __device__ float __nv_tanhf(float);
extern "C" __device__ __forceinline__ float __tanhf(float __x) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 750
  __asm__("tanh.approx.f32 %0, %0;" : "+f"(__x));
  return __x;
#else
  return __nv_tanhf(__x);
#endif
}

// Clang declares these and never defines them.
__WARPCC_DEVICE double nan(const char* __payload) { return __nv_nan((const signed char*)__payload); }
__WARPCC_DEVICE float nanf(const char* __payload) { return __nv_nanf((const signed char*)__payload); }

__WARPCC_DEVICE int __signbit(double __x) { return __signbitd(__x); }

// Clang's clock() is an int, which goes negative within two seconds.
__WARPCC_DEVICE clock_t clock() { return sizeof(clock_t) == 8 ? clock64() : __nvvm_read_ptx_sreg_clock(); }

// nvcc's global min and max serve the host too; Clang's serve only the device. A call beside
// "using std::max" then picks another function in each pass, and a lambda that holds the call
// captures different variables on the two sides.
#define __WARPCC_INTEGERS(prefix, Result, A, B)                                                    \
  static inline Result prefix##min(A __a, B __b) { return (Result)__a < (Result)__b ? __a : __b; } \
  static inline Result prefix##max(A __a, B __b) { return (Result)__a < (Result)__b ? __b : __a; }
#define __WARPCC_WIDTH(Type)                              \
  __WARPCC_INTEGERS(, Type, Type, Type)                   \
  __WARPCC_INTEGERS(, unsigned Type, Type, unsigned Type) \
  __WARPCC_INTEGERS(, unsigned Type, unsigned Type, Type) \
  __WARPCC_INTEGERS(, unsigned Type, unsigned Type, unsigned Type)
#define __WARPCC_FLOATS(Result, A, B, suffix)                                         \
  static inline Result min(A __a, B __b) { return __builtin_fmin##suffix(__a, __b); } \
  static inline Result max(A __a, B __b) { return __builtin_fmax##suffix(__a, __b); }

__WARPCC_WIDTH(int)
__WARPCC_WIDTH(long)
__WARPCC_WIDTH(long long)
__WARPCC_INTEGERS(u, unsigned, unsigned, unsigned)
__WARPCC_INTEGERS(ll, long long, long long, long long)
__WARPCC_INTEGERS(ull, unsigned long long, unsigned long long, unsigned long long)
__WARPCC_FLOATS(float, float, float, f)
__WARPCC_FLOATS(double, float, double, )
__WARPCC_FLOATS(double, double, float, )
__WARPCC_FLOATS(double, double, double, )

// Without these overloads the host would compute in double, and give the result another type.
static inline float erfinv(float __x) { return erfinvf(__x); }
#ifdef __GLIBC__
static inline float exp10(float __x) { return exp10f(__x); }
static inline void sincos(float __x, float* __sine, float* __cosine) { sincosf(__x, __sine, __cosine); }
static inline float j0(float __x) { return j0f(__x); }
static inline float j1(float __x) { return j1f(__x); }
static inline float jn(int __n, float __x) { return jnf(__n, __x); }
static inline float y0(float __x) { return y0f(__x); }
static inline float y1(float __x) { return y1f(__x); }
static inline float yn(int __n, float __x) { return ynf(__n, __x); }
#endif

#undef __WARPCC_FLOATS
#undef __WARPCC_WIDTH
#undef __WARPCC_INTEGERS
#undef __WARPCC_DEVICE
