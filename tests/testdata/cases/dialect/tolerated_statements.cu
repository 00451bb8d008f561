// flags:
// What nvcc lets pass in device code, and the brackets of a launch as Visual Studio formats them.
#include "../check.h"

#define CAST(T, x) ((T)(x))
#define LAUNCH(kernel) kernel << <1, 1 >> >

struct First { int a; };
struct Second { int b; };
struct Both : First, Second {};
struct Meters {
  float value;
  __device__ explicit operator int() { return value * 100; }
};
struct Bits { int low : 4; };
template <class T> struct Holder { using Type = T; };

template <class To, class From> __host__ __device__ To cast(From x) { return (To)x; }
template <class To, class From> __device__ To convert(From x) { return typename Holder<To>::Type(x); }
template <class To, class From> __device__ To reinterpret(From x) { return reinterpret_cast<To>(x); }

__global__ void casts(int *right, float big, float negative) {
  unsigned low = (size_t)right;
  Both both;
  Bits bits{-3};
  right[0] = cast<unsigned>(right) == low && convert<unsigned>(right) == low && reinterpret<unsigned>(right) == low &&
             CAST(unsigned char, right + 1) == (low + 4) % 256 && unsigned(right) == low;
  // The same casts, of other types.
  right[1] = cast<float>(2.75) == 2.75f && convert<float>(2.75) == 2.75f && CAST(double, 0.5f) == 0.5 && cast<bool>(0.5);
  right[2] = cast<int>(big) == (int)big && cast<unsigned>(negative) == (unsigned)negative;
  right[3] = cast<int>(Meters{2}) == 200 && CAST(int, bits.low) == -3 && cast<Second *>(&both) == &both &&
             (void *)reinterpret<Second *>(&both) == &both;
  static_assert(CAST(int, 2.5) == 2, "");
}

__device__ int pick(int n, const int *table) {
  int scale = 10;
  switch (n) {
    case 1:
      const int *entry = table + 1;
      float2 pair = {1, 2};
      return *entry * scale + pair.y;
    case 2:
      entry = table;
      return *entry * scale;
  }
  return -1;
}

__device__ int unfinished(int *out) {
  if (!out) return;
  return 1;
}

template <class T> __global__ void statements(int *right, T *null) {
  int table[] = {3, 4};
  right[4] = pick(1, table) == 42 && pick(2, table) == 30 && pick(-1, table) == -1 && unfinished(right);
  right[5] = right > 0 && !(null > 0) && 0 < right && null <= NULL;
}

__device__ int scoped(int n) {
  int sum = 0;
  switch (n) {
    case 1:
      const int once = n + 1;
      auto twice = 2 * once, thrice = 3 * once;
      sum += twice + thrice;
    default:
      sum += 1;
  }
  return sum;
}

__device__ void *second(int, void *pointer) { return pointer; }
__device__ void *address() { return scoped; }
template <class T> __device__ size_t sizeOf() { return sizeof(T); }

template <bool Whole> __global__ void conversions(int *right) {
  void *plain = scoped, *listed[] = {&scoped, second(0, scoped)};
  plain = plain ? &scoped : &scoped;
  right[8] = plain == (void *)scoped && listed[0] == plain && listed[1] == plain && address() == plain;
  const float half = 0.5f;
  right[9] = scoped(1) == 11 && scoped(2) == 1 && [](float x) { return x * half; }(4) == 2;
#pragma unroll Whole
  for (int i = 0; i < 2; ++i) right[10] += i;
#pragma unroll true
  for (int i = 0; i < 2; ++i) right[11] = sizeOf<void>() == 1 && sizeOf<short>() == 2;
}

static void arrays(int n) {
  int numbers[n] = {1, 2};
  char text[n] = "a";
#pragma unroll NOT_DEFINED
  for (int i = 0; i < n; ++i) EXPECT(numbers[i] == (i < 2 ? i + 1 : 0) && text[i] == (i ? 0 : 'a'));
}

__global__ void mark(int *right) { *right = 1; }

int main() {
  int right[12] = {};
  int *out = upload(right, 12);
  casts << <1, 1 >> > (out, 3e10f, -5);
  statements<Holder<Holder<int>>> << <dim3(2 >> 1), 1 >> >(out, nullptr);
  mark<<<1, 1>> >(out + 6);
  LAUNCH(mark)(out + 7);
  conversions<true><<<1, 1>>>(out);
  arrays(5);
  download(right, out, 12);
  for (int each : right) EXPECT(each == 1);
  EXPECT(cast<float>(2.75) == 2.75f);
}
