// flags: -O2
// The builtins that move bytes take any address, whatever type the pointer had, on both sides.
#include <cstring>
#include "../compare.h"

template <class T> __host__ __device__ __noinline__ void move(T *to, const T *from) {
  T value;
  __builtin_memcpy(&value, from, sizeof value);
  __builtin_memcpy(&to[0], &value, sizeof value);
  __builtin_memset(to + 1, 7, sizeof value);
  memcpy(to + 2, from, sizeof value);
}

template <class T> __global__ void kernel(char *bytes) { move((T *)(bytes + 17), (const T *)(bytes + 1)); }

template <class T> void expectMoved() {
  alignas(16) char onHost[80], got[80];
  for (int i = 0; i < 80; ++i) onHost[i] = i;
  char *bytes = upload(onHost, 80);
  kernel<T><<<1, 1>>>(bytes);
  download(got, bytes, 80);
  move((T *)(onHost + 17), (const T *)(onHost + 1));
  expectSame(got, onHost);
  EXPECT(got[17] == 1 && got[17 + sizeof(T)] == 7 && got[16 + 3 * sizeof(T)] == sizeof(T));
}

int main() {
  expectMoved<unsigned>();
  expectMoved<double>();
  expectMoved<float4>();
}
