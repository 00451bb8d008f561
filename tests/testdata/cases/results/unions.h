#include <cstring>
#include <variant>
#include "../check.h"

struct Tagged { char tag; double *where; };
struct Ragged { double d; short s; };
struct Narrow { float f; double d; };
struct Trailing { double d; float f; };
struct Bits { unsigned a : 3; long long b; unsigned c : 20; };
struct Base { int i; char c; };
struct Derived : Base { long long l; };
template <class Padded, class Word> union Overlay { Padded padded; Word words[sizeof(Padded) / sizeof(Word)]; };
struct Mixed { float f; long long l; };
union alignas(16) Aligned { Narrow padded; float words[4]; };
template <class Union> struct Holder { int first, second; Union held[2]; };

template <class T> __host__ __device__ T inlined(T value) { return value; }
template <class T> __host__ __device__ __noinline__ T called(T value) { return value; }
template <class T> struct Source {
  __device__ virtual T give(T value) const { return value; }
};

template <class T> __global__ void pass(T *out, T value, bool always) {
  T (*pointer)(T) = always ? called<T> : nullptr;
  Source<T> source, *volatile hidden = &source;
  out[0] = inlined(value);
  out[1] = called(value);
  out[2] = pointer(value);
  out[3] = hidden->give(value);
}

template <class T> void expectEveryByte() {
  T value, got[4];
  for (unsigned i = 0; i < sizeof value; ++i) reinterpret_cast<unsigned char *>(&value)[i] = i + 1;
  std::memset(got, 0, sizeof got);
  T *out = upload(got, 4);
  pass<<<1, 1>>>(out, value, true);
  download(got, out, 4);
  for (const T &copy : got) EXPECT(std::memcmp(&copy, &value, sizeof value) == 0);
  const T onHost = called(value);
  EXPECT(std::memcmp(&onHost, &value, sizeof value) == 0);
}

struct Triple { int x, y, z; };
__device__ std::variant<Tagged, Triple> makeTriple(int y) { return Triple{1, y, 3}; }
__global__ void variant(int *out, int y) {
  auto made = makeTriple(y);
  *out = std::get_if<Triple>(&made)->y;
}

int main() {
  expectEveryByte<Overlay<Tagged, int>>();
  expectEveryByte<Overlay<Ragged, char>>();
  expectEveryByte<Overlay<Narrow, float>>();
  expectEveryByte<Overlay<Trailing, double>>();
  expectEveryByte<Overlay<Bits, short>>();
  expectEveryByte<Overlay<Derived, int>>();
  expectEveryByte<Overlay<Tagged[3], int>>();
  expectEveryByte<Overlay<Overlay<Tagged, int>, char>>();
  expectEveryByte<Overlay<Mixed, double>>();
  expectEveryByte<Aligned>();
  expectEveryByte<Holder<Overlay<Ragged, int>>>();

  int got = 0, *out = upload(&got, 1);
  variant<<<1, 1>>>(out, 0x12345678);
  download(&got, out, 1);
  EXPECT(got == 0x12345678);
}
