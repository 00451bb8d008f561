// flags:
// With GCC on x86-64 the host evaluates arguments from right to left, those of a launch too. A GPU goes from left to right.
#include "../check.h"

struct Counter {
  int count = 0;
  __host__ __device__ int draw() { return ++count; }
};

__host__ __device__ int digits(int3 v) { return v.x * 100 + v.y * 10 + v.z; }

__host__ __device__ int drawThree() {
  Counter c;
  return digits(make_int3(c.draw(), c.draw(), c.draw()));
}

struct Boxed {
  int n;
  __host__ __device__ Boxed(int n) : n(n) {}
  __host__ __device__ Boxed(const Boxed &other) : n(other.n) {}
};

__global__ void record(int *out, int a, Boxed b, Boxed c) {
  if (blockIdx.x || threadIdx.x) return;
  out[0] = gridDim.x * 10 + blockDim.x;
  out[1] = digits(make_int3(a, b.n, c.n));
  out[2] = drawThree();
}

int main() {
  int got[3] = {}, *out = upload(got, 3);
  Counter c;
  record<<<c.draw(), c.draw()>>>(out, c.draw(), c.draw(), c.draw());
  download(got, out, 3);
#ifdef __x86_64__
  EXPECT(got[0] == 21 && got[1] == 543 && drawThree() == 321);
#else
  EXPECT(got[0] == 12 && got[1] == 345 && drawThree() == 123);
#endif
  EXPECT(got[2] == 123);
}
