// What kernels call that is the same on both sides.

#define HELPER static __device__ __forceinline__

template <class T>
HELPER u64 fingerprint(T x) {
  return x;
}

HELPER u64 fingerprint(u128 x) { return (u64)(x >> 64) * 31 + (u64)x; }
HELPER u64 fingerprint(i128 x) { return fingerprint((u128)x); }

// All NaNs count as one. The sign goes to the low bits too, or two wrong ones would cancel in the hash.
template <class Bits, int bytes = sizeof(Bits), class F>
HELPER u64 floatFingerprint(F x) {
  Bits bits = 0;
  memcpy(&bits, &x, bytes);
  return x != x ? 1 : fingerprint(bits ^ bits >> (8 * bytes - 8));
}

HELPER u64 fingerprint(f32 x) { return floatFingerprint<u32>(x); }
HELPER u64 fingerprint(f64 x) { return floatFingerprint<u64>(x); }

#ifdef HAS_WIDE_FLOATS
HELPER u64 fingerprint(f80 x) { return floatFingerprint<u128, 10>(x); }
HELPER u64 fingerprint(f128 x) { return floatFingerprint<u128>(x); }
#endif

// Adds a result to the thread's hash.
#define MIX(...) (h = h * 1000003 + fingerprint(__VA_ARGS__))

template <class T>
HELPER const T& smaller(const T& a, const T& b) {
  return b < a ? b : a;
}

template <class T>
HELPER const T& larger(const T& a, const T& b) {
  return a < b ? b : a;
}

template <class T>
HELPER void exchange(T& a, T& b) {
  T held = a;
  a = b;
  b = held;
}

// Records when its scope is left.
struct Guard {
  u64& log;
  u32 mark;
  __device__ ~Guard() { log = log * 31 + mark; }
};

struct alignas(16) Quad {
  u32 x, y, z, w;
};

HELPER int threadNumber() {
  const u32 block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
