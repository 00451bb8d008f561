// What the GPU's half of a program and the reference's half both see.
#pragma once

#include <math.h>
#include <stddef.h>
#include <string.h>

using i8 = signed char;
using u8 = unsigned char;
using i16 = short;
using u16 = unsigned short;
using i32 = int;
using u32 = unsigned;
using i64 = long long;
using u64 = unsigned long long;
using i128 = __int128;
using u128 = unsigned __int128;
using f32 = float;
using f64 = double;

#if defined(__WARPCC__) || !defined(__CUDACC__)
#define NOT_NVCC
#endif

#if defined(__x86_64__) && defined(NOT_NVCC)
#define HAS_WIDE_FLOATS
using f80 = long double;
using f128 = __float128;
#endif

constexpr int inputLength = 4096;

// Kernels test the low bits of addresses, so both halves align their memory alike.
constexpr size_t memoryAlignment = 256;

struct alignas(memoryAlignment) Inputs {
  i8 i8s[inputLength];
  u8 u8s[inputLength];
  i16 i16s[inputLength];
  u16 u16s[inputLength];
  i32 i32s[inputLength];
  u32 u32s[inputLength];
  i64 i64s[inputLength];
  u64 u64s[inputLength];
  f32 f32s[inputLength];
  f64 f64s[inputLength];
};

struct Extent {
  u32 x, y, z;
};

struct Shape {
  Extent grid, block;
};

struct Launch {
  Shape shape;
  const Inputs* inputs;
  u8* output;
};

using Launcher = void (*)(const Launch&);

// Some kernels are left out by nvcc, or where the host is not x86-64.
bool isBuilt(int kernel);

// Runs a kernel on copies of the launch's memory, and copies the output back. Gives an error's text, or null.
const char* runOnDevice(int kernel, const Launch& launch, size_t outputBytes);
