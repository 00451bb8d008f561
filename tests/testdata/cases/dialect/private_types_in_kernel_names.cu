// flags: -std=c++17 --extended-lambda
// Kernels that differ only in a local or unnamed type keep their places, in whatever order they are launched.
#include <type_traits>

#include "../compare.h"

#define GIVES(n) { __device__ int operator()() const { return n; } }

template <class F> struct Wrapped { F function; __device__ int operator()() const { return function(); } };
template <class F> __global__ void run(F function, int *out) { *out = function(); }
template <auto value> __global__ void store(int *out) { *out = sizeof value; }
template <class T> __device__ int variable;
template <class T> __global__ void load(int *out) { *out = variable<T>; }

static struct GIVES(1) first;
static struct GIVES(2) second;
static struct { struct GIVES(3) x; struct GIVES(4) y; } nest;
enum : char { narrow };
enum : short { wide };

void unnamed(int *out) {
  run<<<1, 1>>>(second, out + 1);
  run<<<1, 1>>>(first, out);
  run<<<1, 1>>>(nest.y, out + 3);
  run<<<1, 1>>>(nest.x, out + 2);
  struct GIVES(5) a;
  struct GIVES(6) b;
  run<<<1, 1>>>(Wrapped<decltype(b)>{}, out + 5);
  run<<<1, 1>>>(Wrapped<decltype(a)>{}, out + 4);
  store<wide><<<1, 1>>>(out + 7);
  store<narrow><<<1, 1>>>(out + 6);
}

#define SHADOWED(a, b)                  \
  struct Op GIVES(a);                   \
  Op outer;                             \
  {                                     \
    struct Op GIVES(b);                 \
    run<<<1, 1>>>(Op(), out + 1);       \
  }                                     \
  run<<<1, 1>>>(outer, out)

void plain(int *out) { SHADOWED(7, 8); }
template <class T> static void privateTemplate(int *out) { SHADOWED(9, 10); }
template <class T> void publicTemplate(int *out) { SHADOWED(11, 12); }

template <class T> struct Members { struct GIVES(13) x; struct GIVES(14) y; };

void lambdas(int *out) {
  struct Local { static void launch(int *out) { run<<<1, 1>>>([] __device__ { return 15; }, out); } };
  const auto outer = Local::launch;
  {
    struct Local { static void launch(int *out) { run<<<1, 1>>>([] __device__ { return 16; }, out); } };
    Local::launch(out + 1);
  }
  outer(out);
}

void variables(int *out) {
  struct {} a;
  struct {} b;
  const int values[] = {17, 18};
  cudaMemcpyToSymbol(variable<decltype(b)>, values + 1, sizeof(int));
  cudaMemcpyToSymbol(variable<decltype(a)>, values, sizeof(int));
  load<decltype(a)><<<1, 1>>>(out);
  load<decltype(b)><<<1, 1>>>(out + 1);
}

template <const int &value> struct Refers {
  static constexpr int copy = value;
  __device__ int operator()() const { return copy; }
};
template <class F> void launch(int *out) { run<<<1, 1>>>(F(), out); }

void statics(int *out) {
  static constexpr int value = 19;
  launch<Refers<value>>(out);
  {
    static constexpr int value = 20;
    run<<<1, 1>>>(Refers<value>(), out + 1);
  }
}

// Only a GPU's pass repairs the first of these, and so moves the second.
void repaired(int *out) {
  struct A { __device__ int operator()() const { int lane; asm("mov.u32 %0, %laneid;" : "=r"(lane)); return lane + 21; } }; struct B GIVES(22);
  run<<<1, 1>>>(B(), out + 1);
  run<<<1, 1>>>(A(), out);
}

enum { limit = 30 };
template <int N> __global__ std::enable_if_t<(N < limit)> below(int *out) { *out = N; }

int main() {
  const int want[] = {1, 2, 3, 4, 5, 6, 1, 2, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23};
  int got[25] = {}, *out = upload(got, 25);
  unnamed(out);
  plain(out + 8);
  privateTemplate<int>(out + 10);
  publicTemplate<int>(out + 12);
  run<<<1, 1>>>(Members<int>().y, out + 15);
  run<<<1, 1>>>(Members<int>().x, out + 14);
  lambdas(out + 16);
  variables(out + 18);
  statics(out + 20);
  repaired(out + 22);
  below<23><<<1, 1>>>(out + 24);
  download(got, out, 25);
  expectSame(got, want);
}
