// Unions that go in registers, in which one member has padding beside a float and another has data there.
#pragma once
#include <cstring>

struct FloatThenDouble {
  float narrow;
  double wide;
};
struct DoubleThenFloat {
  double wide;
  float narrow;
};
struct alignas(8) LoneFloat {
  float narrow;
};
struct PointerThenFloat {
  void* pointer;
  float narrow;
};

template <class Padded, class Full>
union Either {
  Padded padded;
  Full full[sizeof(Padded) / sizeof(Full)];
};

template <class T>
struct Within {
  T inner;
};

// They take registers for floats, for integers, and one of each.
using FloatsFirst = Either<FloatThenDouble, double>;
using FloatsLast = Either<DoubleThenFloat, float>;
using OneFloatRegister = Either<LoneFloat, float>;
using Integers = Either<FloatThenDouble, unsigned char>;
using OneIntegerRegister = Either<LoneFloat, int>;
using Mixed = Either<PointerThenFloat, double>;
using Nested = Within<Either<DoubleThenFloat, double>>;
#define EACH_UNION(DO) \
  DO(FloatsFirst) DO(FloatsLast) DO(OneFloatRegister) DO(Integers) DO(OneIntegerRegister) DO(Mixed) DO(Nested)

// Each file defines its own side's functions, and calls the other's.
enum Side { Cuda, Cpp };

template <Side, class T>
T load(const void* from);
template <Side, class T>
void store(T value, void* to);

#define DEFINE_FOR(side, T)                  \
  template <>                                \
  T load<side, T>(const void* from) {        \
    T value;                                 \
    std::memcpy(&value, from, sizeof value); \
    return value;                            \
  }                                          \
  template <>                                \
  void store<side, T>(T value, void* to) {   \
    std::memcpy(to, &value, sizeof value);   \
  }

template <Side other, class T>
bool crossesWhole() {
  unsigned char bytes[sizeof(T)], passed[sizeof(T)] = {};
  for (unsigned i = 0; i < sizeof(T); ++i) bytes[i] = 17 + 3 * i;
  T value;
  std::memcpy(&value, bytes, sizeof value);
  store<other, T>(value, passed);
  const T returned = load<other, T>(bytes);
  return std::memcmp(passed, bytes, sizeof(T)) == 0 && std::memcmp(&returned, bytes, sizeof(T)) == 0;
}

// Gives the name of a union that loses bytes when the C++ file calls, or null.
const char* lostFromCpp();
