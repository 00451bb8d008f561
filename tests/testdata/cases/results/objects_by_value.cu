// flags:
// A device function gets the very object that its caller has constructed for it, and not a copy of the bytes.
#include "../compare.h"

struct Owner {
  int *releases;
  __device__ Owner(int *counter) : releases(counter) {}
  __device__ Owner(Owner &&other) : releases(other.releases) { other.releases = nullptr; }
  __device__ ~Owner() { if (releases) ++*releases; }
};

struct Inner {
  int value, *at;
  __host__ __device__ Inner(int start) : value(start), at(&value) {}
  __host__ __device__ Inner(const Inner &other) : value(other.value), at(&value) {}
};

struct Plain { int value; };

__device__ void take(Owner given) { Owner mine(static_cast<Owner &&>(given)); }
__device__ __noinline__ void takeApart(Owner given) { take(static_cast<Owner &&>(given)); }
__device__ __noinline__ int bump(Plain plain, Inner inner) { return inner.value += ++plain.value, *inner.at; }

__global__ void kernel(int *out, Inner argument) {
  take(out);
  takeApart(out + 1);
  Plain plain{1};
  int (*volatile pointer)(Plain, Inner) = bump;
  out[2] = bump(plain, 1);
  out[3] = pointer(plain, argument);
  out[4] = plain.value + argument.value;
}

int main() {
  const int want[] = {1, 1, 3, 12, 11};
  int got[5] = {}, *out = upload(got, 5);
  kernel<<<1, 1>>>(out, 10);
  download(got, out, 5);
  expectSame(got, want);
}
