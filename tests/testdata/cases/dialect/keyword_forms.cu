// flags:
// Dependent names without template or typename, and unroll pragmas with nothing to unroll.
#include "../check.h"

#define UNROLL _Pragma("unroll")
#define UNROLL_BY(count) _Pragma("unroll 2")
#define TIMES(box, n) box.times<n>(0)

template <class T> struct Box {
  using Value = T;
  template <class U> struct Rebind { using Type = U; };
  T value;
  template <int N> __device__ T times(T extra) const { return value * N + extra; }
  template <int N> __device__ T plus() const { return value + N; }
  template <class U> __device__ U as() const { return U(value); }
  template <class U, int N> __device__ U both(int x) const { return U(value) + N + x; }
  template <int N> static __device__ T constant() { return N; }
  template <int N> static __device__ void put(int *out, T extra) { *out = N + extra; }
};

template <class T, int N> __global__ void kernel(int *out, T one) {
  Box<T> box{one}, *pointer = &box;
  out[0] = box.as<int>();
  out[1] = pointer->plus<1>();
  out[2] = box.both<T, N>(0);
  out[3] = TIMES(box, 4);
  out[4] = Box<T>::constant<5>();
  out[5] = Box<T>::Value(6 * one);
  out[6] = box.times<N>(5);
  out[7] = box.plus<N>() + box.as<T>() + 4;
  int sum = 0;
  UNROLL
  if (one)
    sum += 1;
  UNROLL_BY(2)
  int two = 2;
  if (!one)
    UNROLL sum += 100;
  else
    sum += two;
#pragma unroll 4 // a comment
  {
    for (int i = 0; i < 2; ++i)
      sum += 1;
#pragma unroll
  }
#pragma unroll
#pragma unroll 2
  for (int i = 0; i < 2; ++i)
    sum += 1;
#pragma unroll - 1
  for (int i = 0; i < 2; ++i)
    sum += 1;
  out[8] = sum;
  Box<T>::put<N>(out + 9, 8);
}

int main() {
  int got[10] = {};
  int *out = upload(got, 10);
  kernel<int, 2><<<{1, 1}, {1}>>>(out, 1);
  download(got, out, 10);
  for (int i = 0; i < 10; ++i)
    EXPECT(got[i] == i + 1);
}
