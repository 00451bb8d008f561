// flags: -std=c++17
// Declarations that nvcc takes and C++ does not, and a bool that is incremented.
#include "../compare.h"

template <class A, class B> struct Pair {};
template <class T> __device__ T scaled(T, Pair<T, int>, int, bool);
template <class T> __device__ T scaled(T value, Pair<T, int>, int factor = -(1 << 1), bool negate = true) {
  return negate ? -value * factor : value * factor;
}

template <class Source, class T> __device__ void store(T *__restrict__ to, Source __restrict__ from) { *to = from; }

#define WHICH(parameters) template <parameters> __host__ __device__ int which() { return 2; }
template <class... Many> __host__ __device__ int which() { return 1; }
WHICH(class One)

struct Qualified {
  int value;
  __device__ Qualified::Qualified() : value(3) {}
};

__device__ [[nodiscard]] int attributed() { return 4; }

template <class T> struct Base {
  template <class U> using Rebound = U;
  static __device__ int five(T) { return 5; }
};
template <template <class> class Make> using Number = Make<int>;
template <class T> struct Child : Base<T> {
  const int fixed;
  static __device__ int call(T x) {
    Number<Base<T>::Rebound> number = five(x);
    return number;
  }
  void never() { fixed = 1; }
  __device__ int neither() const{ return this->missing; }
};

struct Counted {
  int count;
  Counted() : count(7) {}
};
template <class T> struct Sketch {
  inline constexpr T inside() const { Counted counted; return counted.count; }
  constexpr T outside() const;
};
template <class T> constexpr T Sketch<T>::outside() const { Counted counted; return counted.count + inside(); }

__global__ void kernel(int *out) {
  bool seen = false;
  seen++;
  store(out, scaled(20, {}) + scaled(1, {}, 1, false) + seen);
  __shared__ char first, second;
  __shared__ char alignas(64) aligned;
  first = second = aligned = 6;
  const int results[] = {which<int, int>(), which<int>(), Qualified().value, attributed(), Child<int>::call(0),
                         first, int(__alignof__(aligned))};
  for (int each : results) *++out = each;
}

int main() {
  const int want[] = {42, 1, 2, 3, 4, 5, 6, 64};
  int got[8] = {}, *out = upload(got, 8);
  kernel<<<1, 1>>>(out);
  download(got, out, 8);
  expectSame(got, want);
  EXPECT(Sketch<int>().outside() == 14);
}
