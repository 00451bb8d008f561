// flags: --extended-lambda
// Lambdas that only one pass sees do not change which kernel a __device__ lambda runs.
#include "../compare.h"

template <class F> __global__ void each(F f, int *p) { *p = f(*p); }

#ifdef __CUDA_ARCH__
#define ONLY_ON_HOST(...)
#else
#define ONLY_ON_HOST(...) __VA_ARGS__
#endif

void plain(int *p) {
  ONLY_ON_HOST([](int step) { return step; }(1);)
  each<<<1, 1>>>([] __device__(int x) { return x + 11; }, p);
  each<<<1, 1>>>([] __host__ __device__(int x) { return x * 13; }, p);
}

template <int N> void nested(int *p) {
  ONLY_ON_HOST([&] { return p; }();)
  [&] { each<<<1, 1>>>([] __device__(int x) { return x + N; }, p); }();
  [&] {
    ONLY_ON_HOST([](int) {}(1);)
    each<<<1, 1>>>([] __device__(int x) { return x * N; }, p);
  }();
}

struct Member {
  void run(int *p) {
#ifdef __CUDA_ARCH__
    [](int step) { return step; }(1);
#endif
    each<<<1, 1>>>([] __device__(int x) { return x - 4; }, p);
    each<<<1, 1>>>([] __device__(int x) { return x * 5; }, p);
  }
};

int main() {
  const int want[] = {156, 12, -15};
  int got[] = {1, 1, 1}, *cells = upload(got, 3);
  plain(cells), nested<3>(cells + 1), Member().run(cells + 2);
  download(got, cells, 3);
  expectSame(got, want);
}
