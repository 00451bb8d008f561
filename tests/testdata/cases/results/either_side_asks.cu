// flags: -std=c++20
// A test for a function has one answer, whichever side asks first and whichever side the function is for.
#include <type_traits>
#include "../compare.h"

struct Cell {
  int mass;
  __device__ int twice() const { return 2 * mass; }
  int name() const { return 1; }
};
__device__ int weigh(Cell c) { return c.mass * 3; }
int describe(Cell) { return 0; }

template <class T> concept Weighable = requires(T t) { weigh(t); };
template <class T> concept Describable = requires(T t) { describe(t), t.name(); };
template <class T> concept Nested = requires { requires std::is_same_v<decltype(std::declval<T>().twice()), int>; };
template <class T, class = void> struct ByPartial : std::false_type {};
template <class T> struct ByPartial<T, std::void_t<decltype(weigh(std::declval<T>()))>> : std::true_type {};
template <class T, class = void> constexpr bool byVariable = false;
template <class T> constexpr bool byVariable<T, std::void_t<decltype(std::declval<T>().twice())>> = true;
template <class T> using Weight = decltype(weigh(std::declval<T>()));
template <class T> concept InInitializer = requires(T t) { t.twice(); };

bool askedByGlobal = InInitializer<Cell>;

template <class T> __global__ void measure(T t, int *out) {
  if constexpr (Weighable<T>) out[0] = weigh(t);
  out[1] = Describable<T>, out[2] = Nested<T>, out[3] = ByPartial<T>::value, out[4] = byVariable<T>, out[5] = InInitializer<T>;
}

__global__ void askFirst(int *out) { *out = Describable<Cell>; }

int main() {
  EXPECT(Weighable<Cell> && Describable<Cell> && Nested<Cell> && ByPartial<Cell>::value && byVariable<Cell> && askedByGlobal);
  EXPECT(sizeof(Weight<Cell>) == sizeof(int) && !Weighable<int>);
  const int want[] = {15, 1, 1, 1, 1, 1};
  int got[6] = {}, *out = upload(got, 6);
  measure<<<1, 1>>>(Cell{5}, out);
  download(got, out, 6);
  expectSame(got, want);
}
