// flags:
// Operands that are never evaluated may name a function of either side.
#include "../check.h"
#include <type_traits>

__device__ short seed() { return 11; }
__device__ int &slot(int *p) { return *p; }
double onHost(int);
struct Scale {
  __device__ float operator()(int x) const noexcept { return 1.5f * x; }
  __device__ char tag() const { return 1; }
};

int seedSize = sizeof(seed());
struct Sizes {
  int of(int *p) const { return sizeof(slot(p)); }
};

template <class F> auto resultOf(F f) -> decltype(f(1)) { return 2; }
template <class T> auto hasTag(int) -> decltype(std::declval<T>().tag(), std::true_type());
template <class T> std::false_type hasTag(...);
static_assert(decltype(hasTag<Scale>(0))::value && !decltype(hasTag<int>(0))::value, "");
static_assert(std::is_same<std::invoke_result_t<Scale, int>, float>::value, "");

template <class F, class R> __global__ void apply(F f, R *out) {
  decltype(onHost(1)) half = 0.5;
  *out = f(2) + half + sizeof(onHost(1));
}

template <class F> auto run(F f) {
  using Result = decltype(f(0));
  Result got = 0;
  Result *out = upload(&got, 1);
  apply<<<1, 1>>>(f, out);
  download(&got, out, 1);
  return got;
}

template <class Allocate> bool allocates(Allocate allocate) {
  float *memory = nullptr;
  return allocate(&memory, 4) == cudaSuccess && memory;
}

int main() {
  int local = 0;
  Scale scale;
  static_assert(std::is_same<decltype(slot(&local)), int &>::value, "");
  static_assert(sizeof(seed()) == 2 && sizeof(scale.tag()) == 1 && noexcept(scale(1)) && !noexcept(seed()), "");
  EXPECT(run(scale) == 11.5f && resultOf(scale) == 2);
  EXPECT(seedSize == 2 && Sizes().of(&local) == 4);
  EXPECT(allocates(cudaMalloc<float>));
  auto describe = &::cudaFuncGetAttributes<void(Scale, float *)>;
  cudaFuncAttributes attributes;
  EXPECT(describe(&attributes, apply<Scale, float>) == cudaSuccess && attributes.numRegs > 0);
}
