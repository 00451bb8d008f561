// Host and GPU lay out arguments by Microsoft's rules, which differ from Linux's in each of these types.
#include <array>
#include <climits>
#include <cmath>
#include <cstddef>
#include <optional>
#include <tuple>

#include "check.h"

struct Scalars {
  char c;
  long l;
  wchar_t w;
  long double d;
  unsigned long u;
};
static_assert(sizeof(Scalars) == 32 && offsetof(Scalars, w) == 8 && offsetof(Scalars, d) == 16);

enum Colour { red, green, blue = 0x80000000 };  // always an int
enum Halves { high = 0x80000000, half = high >> 1, next, one = 1u, below = (one - 2 < 0) };
static_assert(half == -0x40000000 && next == half + 1 && below == 1);
constexpr bool isBelow(long long value, long long limit = 0) { return value < limit; }
enum Derived { wide = 1ull << 31, width = sizeof wide, sign = isBelow(wide), pattern = __builtin_bit_cast(int, 1.0f) };
static_assert(width == 4 && sign == 1 && pattern == 0x3f800000);
template <class T, T value>
struct Sized {
  static constexpr int bytes = sizeof(T), isNegative = value < 0;
};
constexpr int choose(int) { return 1; }
constexpr int choose(unsigned long long) { return 2; }
enum Early { top = 1ull << 31, bytes = Sized<decltype(top), top>::bytes, chosen = choose(top), last = 0x7fffffff, beyond };
static_assert(bytes == 4 && chosen == 1 && beyond == top);
struct Late {
  // Clang reads this body from stored tokens.
  static constexpr int inMember() {
    enum { top = 0x80000000, isNegative = Sized<decltype(top), top>::isNegative };
    return isNegative;
  }
};
static_assert(Late::inMember() == 1);
#pragma clang attribute push(__attribute__((annotate("own"))), apply_to = enum_constant)
#pragma clang attribute pop
enum AfterPragma { all = ~0ull, allChosen = choose(all) };
static_assert(allChosen == 1);
enum Ahead;
struct HoldsAhead {
  Ahead member;
};
enum Ahead { ahead = 0x80000000 };
enum __attribute__((mode(QI))) Byte { byte = 1 };
static_assert(sizeof(HoldsAhead) == 4 && ahead < 0 && sizeof(Byte) == 1);
enum Unsigned { zero, three = 3 };
static_assert(blue < 0 && std::is_same_v<std::underlying_type_t<Unsigned>, int>);

// A field of another size starts a new unit.
struct Bits {
  char a : 3;
  int b : 5;
  short c : 7;
  long long d : 33;
  bool e : 1;
  Colour f : 3;
  Unsigned g : 2;
};
static_assert(sizeof(Bits) == 32);

struct Empty {};
struct AlsoEmpty {};
struct TwoBases : Empty, AlsoEmpty {
  int value;
};
struct __declspec(empty_bases) TightBases : Empty, AlsoEmpty {
  int value;
};
struct Padded {
  Padded() {}
  int wide;
  char narrow;
};
struct AfterPadding : Padded {
  char value;
};
struct Overlapping {
  [[msvc::no_unique_address]] Empty empty;
  int value;
};
static_assert(sizeof(TwoBases) == 8 && sizeof(TightBases) == 4 && sizeof(AfterPadding) == 12 && sizeof(Overlapping) == 4);

template <class T>
struct Apart {
  [[no_unique_address]] T empty;
  int value;
};
struct OnlyApart {
  [[no_unique_address]] Empty empty;
};
struct EitherSpelling {
  [[no_unique_address]] [[msvc::no_unique_address]] Empty empty;
  int value;
};
static_assert(sizeof(Apart<Empty>) == 8 && !std::is_empty_v<OnlyApart> && sizeof(EitherSpelling) == 4);
#if __has_cpp_attribute(no_unique_address) || !__has_cpp_attribute(msvc::no_unique_address)
#error a header would choose another spelling here than on the host
#endif

#pragma pack(push, 1)
struct Packed {
  char c;
  long long value;
};
#pragma pack(pop)

struct alignas(32) Aligned {
  int value;
};

// The host passes this by address, and the callee destroys it.
struct Counted {
  __host__ __device__ explicit Counted(int value) : value(value) { count(1); }
  __host__ __device__ Counted(const Counted& other) : value(other.value) { count(1); }
  __host__ __device__ ~Counted() { count(-1); }
  __host__ __device__ static void count(int change) {
#ifndef __CUDA_ARCH__
    alive += change;
#endif
  }
  static inline int alive;
  int value;
};

// The host passes these in one register.
struct Small {
  char a, b;
  short c;
};
struct Floats {
  float x, y;
};

__device__ int wrong_line;
#define EXPECT(...) ((__VA_ARGS__) ? 0 : wrong_line = __LINE__)

__global__ void scalars(char c, long l, wchar_t w, long double d, unsigned long u, bool b, Scalars s) {
  EXPECT(c == 'x' && l == LONG_MIN && w == 0xfffe && d == 0.1L && u == ULONG_MAX && b);
  EXPECT(s.c == c && s.l == l && s.w == w && s.d == d && s.u == u);
  EXPECT(u + 1 == 0 && L"é€"[u & 1] == 0x20ac);
  EXPECT(std::fma(d, 10.0L, -1.0L) == 0x1p-54 && fmal(d, 10, -1) == 0x1p-54);
}

__global__ void bits(Bits in, Bits* out) {
  EXPECT(in.a == -3 && in.b == 9 && in.c == -50 && in.d == -(1LL << 32) && in.e && in.f == green && int(in.g) == -1);
  *out = {1, -9, 50, 1LL << 31, false, red};
}

__global__ void bases(Empty, TwoBases two, AlsoEmpty, TightBases tight, AfterPadding after, Overlapping overlapping) {
  EXPECT(two.value == 1 && tight.value == 2 && after.narrow == 3 && after.value == 4 && overlapping.value == 5);
}

__global__ void shapes(Small small, Floats floats, Packed packed, Aligned aligned, Counted counted, float4 vector) {
  EXPECT(small.b == 2 && small.c == 3 && floats.y == 5 && packed.value == 7 && aligned.value == 8);
  EXPECT(counted.value == 9 && vector.w == 13);
}

__global__ void library(std::tuple<char, long, double> tuple, std::optional<long> optional, std::array<wchar_t, 3> array) {
  EXPECT(std::get<0>(tuple) == 1 && std::get<1>(tuple) == 2 && std::get<2>(tuple) == 3 && *optional == 4 && array[2] == 7);
}

template <class Function>
__global__ void call(Function function) {
  EXPECT(function() == 6);
}

int main() {
  scalars<<<1, 1>>>('x', LONG_MIN, 0xfffe, 0.1L, ULONG_MAX, true, {'x', LONG_MIN, 0xfffe, 0.1L, ULONG_MAX});

  Bits* out;
  const Unsigned top = three;
  CHECK(cudaMallocManaged(&out, sizeof *out) == cudaSuccess);
  bits<<<1, 1>>>({-3, 9, -50, -(1LL << 32), true, green, top}, out);
  CHECK(cudaDeviceSynchronize() == cudaSuccess);
  CHECK(out->a == 1 && out->b == -9 && out->c == 50 && out->d == 1LL << 31 && !out->e && out->f == red);

  AfterPadding after;
  after.narrow = 3, after.value = 4;
  bases<<<1, 1>>>({}, {{}, {}, 1}, {}, {{}, {}, 2}, after, {{}, 5});
  shapes<<<1, 1>>>({1, 2, 3}, {4, 5}, {6, 7}, {8}, Counted(9), {10, 11, 12, 13});
  CHECK(Counted::alive == 0);
  library<<<1, 1>>>({1, 2, 3}, 4, {5, 6, 7});

  const auto on_host = [] { return 0; };  // it must not shift the numbers in the next one's name
  char one = 1 + on_host();
  long two = 2;
  long double three = 3;
  call<<<1, 1>>>([=] __device__() { return one + two + three; });
  call<<<1, 1>>>([=] __host__ __device__() { return two * three; });

  CHECK(cudaGetLastError() == cudaSuccess);
  std::printf("wrong line %d\n", read_symbol(wrong_line));
}
