// flags:
// Repaired __shared__ variables keep their type, their alignment and their identity.
#include "../check.h"
#include <type_traits>

struct Cell {
  int value = -1;
};
struct Counted {
  int value;
  __device__ Counted() : value(-1) {}
  __device__ ~Counted() { value = -2; }
};
struct Scratch {
  int slots[4];
};

#define DECLARE(Type, name) __shared__ Type name
#define SHARED __shared__

__shared__ Cell everywhere;
extern __shared__ Scratch twice;
extern __shared__ Scratch twice;
extern __shared__ int defined;
__shared__ int defined;
namespace inner {
__shared__ extern int sized[4];
}
extern __shared__ int dynamic[];

extern "C" __device__ void fill() {
  extern __shared__ Scratch common;
  common.slots[1] = 11;
}

template <class T> __device__ T throughShared(T value) {
  extern __shared__ T dependent;
  static __shared__ typename std::enable_if<true, Counted>::type grid[2][2];
  dependent = value;
  grid[1][1].value = 1;
  return dependent + grid[1][1].value;
}

extern "C" __global__ void kernel(int *out) {
  __shared__ Cell first, *pointer, second[2];
  __shared__ __align__(128) Counted aligned;
  Cell __shared__ late;
  __device__ __shared__ int zero;
  __shared__ struct {
    int value = 3;
  } unnamed;
  DECLARE(Cell, a);
  DECLARE(Counted, b);
  SHARED Cell hidden;
  extern __shared__ Scratch common;
  static_assert(std::is_same<decltype(first), Cell>::value && sizeof second == 2 * sizeof(Cell), "");

  if (threadIdx.x == 1) {
    [=] { first.value = 1; }(); // a copy would keep the value to itself
    [] { second[1].value = 2; }();
    pointer = &late, zero = 0;
    late.value = 3, unnamed.value = 4, a.value = 5, b.value = 6, hidden.value = 7;
    everywhere.value = 8, twice.slots[0] = 9, defined = 10, inner::sized[0] = 12, dynamic[0] = 13;
    fill();
  }
  __syncthreads();
  if (threadIdx.x == 0) {
    const int seen[] = {first.value, second[1].value, pointer->value, unnamed.value, a.value,
                        b.value, hidden.value, everywhere.value, twice.slots[0], defined,
                        common.slots[1], inner::sized[0], dynamic[0], throughShared(13),
                        15 + zero + int((unsigned)&aligned % 128 + reinterpret_cast<unsigned>(&aligned) % 128)};
    for (int i = 0; i < 15; ++i)
      out[i] = seen[i];
  }
}

int main() {
  int got[15] = {};
  int *out = upload(got, 15);
  kernel<<<1, 2, sizeof(int)>>>(out);
  download(got, out, 15);
  for (int i = 0; i < 15; ++i)
    EXPECT(got[i] == i + 1);
}
