// flags: -w --expt-relaxed-constexpr
// Declarations of one function that differ in their execution spaces.
#include "../check.h"

#define BOTH __host__ __device__
#define DEVICE __device__

__device__ int one();
int one() { return 1; }
int two();
__device__ int two() { return 2; }
BOTH int three();
DEVICE int three() { return 3; }

template <class T> struct Box {
  BOTH Box(T);
  BOTH ~Box();
  __device__ T get() const;
  T twice() const;
  BOTH const T &operator*() const;
  template <class U> BOTH U as() const;
  T value;
};
template <class T> Box<T>::Box(T v) : value(v) {}
template <class T> Box<T>::~Box() {}
template <class T> T Box<T>::get() const { return value; }
template <class T> BOTH T Box<T>::twice() const { return 2 * value; }
template <class T> const T &Box<T>::operator*() const { return value; }
template <class T> template <class U> U Box<T>::as() const { return U(value); }

template <class T> struct Lanes {
  BOTH int own() { return 1; }
};
template <> __device__ int Lanes<int>::own() { return threadIdx.x; }

struct Guard {
  int *closed;
  BOTH ~Guard();
};
Guard::~Guard() { *closed = 14; }
inline BOTH int guarded() {
  int closed = 0;
  { Guard guard{&closed}; }
  return closed;
}

template <class T> DEVICE int inherits(T) { return 0; }
template <> int inherits(int x) { return x + threadIdx.x; }
template <class T> int widens(T) { return 0; }
template <> __device__ int widens(int x) { return x; }
template <class T> BOTH int narrows(T) { return 0; }
template <> DEVICE int narrows(int x) { return __popc(x); }
template <> __host__ int narrows(char x) { return x; }
template int narrows(float);

template <class T> struct Holder { T value; };
template <class T> DEVICE Holder(T) -> Holder<T>;
template <class T> struct Other { T value; };
template <class T> __host__ __device__ Other(T) -> Other<T>;

struct Defaulted {
  __device__ Defaulted() = default;
  __host__ Defaulted &operator=(const Defaulted &) = default;
  int value = 13;
};
constexpr __device__ int deviceConstant() { return 12; }
constexpr __host__ int hostConstant() { return 13; }

__global__ void kernel(int *out, int mask) {
  constexpr int thirteen = hostConstant();
  Defaulted copy;
  copy = Defaulted();
  const int seen[] = {one() + Lanes<int>().own(), two(), three(), Box<int>(4).get(), *Box<int>(5), Box<int>(3).twice(),
                      Box<float>(7.5f).as<int>(), inherits(8), widens(9), narrows(mask),
                      Holder{5}.value + Other{6}.value, deviceConstant(), thirteen & copy.value, guarded()};
  for (int i = 0; i < 14; ++i)
    out[i] = seen[i];
}

int main() {
  int got[deviceConstant() + 2] = {};
  int *out = upload(got, 14);
  kernel<<<1, 1>>>(out, 0x3ff);
  download(got, out, 14);
  for (int i = 0; i < 14; ++i)
    EXPECT(got[i] == i + 1);
  EXPECT(Defaulted().value == 13 && one() + two() + three() == 6 && Box<int>(4).twice() == 8 && narrows('a') == 'a');
}
