// What each thread passes to the swept functions, and where their results go.
#pragma once
#include <cstring>
#include <type_traits>

constexpr int threads = 512, maxArguments = 8;

struct alignas(32) Bytes {
  unsigned long long words[4];
};

struct Argument {
  Bytes bits, scratch;
  float asFloat;
  double asDouble;
  int asInt;
};

struct Inputs {
  Argument (*arguments)[maxArguments];
  unsigned long long (*results)[threads];

  __host__ __device__ static unsigned thread() {
#ifdef __CUDA_ARCH__
    return threadIdx.x;
#else
    return 0;
#endif
  }

  // A pointer or a reference leads to the argument's scratch memory.
  template <class T>
  __host__ __device__ T get(int i) const {
    using Plain = std::remove_cv_t<T>;
    Argument& argument = arguments[thread()][i];
    if constexpr (std::is_pointer_v<T>)
      return (T)&argument.scratch;
    else if constexpr (std::is_reference_v<T>)
      return (T)argument.scratch;
    else if constexpr (std::is_same_v<Plain, float>)
      return argument.asFloat;
    else if constexpr (std::is_same_v<Plain, double>)
      return argument.asDouble;
    else if constexpr (std::is_same_v<Plain, int>)
      return argument.asInt;
    else if constexpr (std::is_same_v<Plain, cudaRoundMode>)
      return cudaRoundZero;  // the one mode that every conversion has
    else if constexpr (std::is_same_v<Plain, bool> || std::is_enum_v<T>)
      return T(argument.asInt & 1);
    else {
      Plain value;
      memcpy(&value, &argument.bits, sizeof value);
      return value;
    }
  }

  // Records what a call stored, and restores the scratch memory for the next.
  __host__ __device__ __noinline__ void finish(int call, Bytes result) const {
    unsigned long long& hash = results[call][thread()];
    hash = result.words[0] + 3 * result.words[1] + 5 * result.words[2] + 7 * result.words[3];
    for (Argument& argument : arguments[thread()]) {
      for (int i = 0; i < 4; ++i) hash += (2 * i + 1) * (argument.scratch.words[i] - argument.bits.words[i]);
      argument.scratch = argument.bits;
    }
  }
};
