// Billions of operations per second on the wide types, beside native double.
//
//   warpcc -arch=native --extended-lambda bench/wide/throughput.cu -o throughput && ./throughput
//
// Operands differ from lane to lane and from step to step, so no unpacking can be hoisted out of a loop, and every
// bit of every result is used. They come from a table that fits the cache: memory is not what is measured.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

constexpr int kBlocks = 8448, kThreads = 256, kTableSize = 2048, kChainLength = 48;

enum class Range { kSigned, kPositive, kBelowOne, kAboveOne, kNearOne };

void Check(cudaError_t status) {
  if (status == cudaSuccess) return;
  fprintf(stderr, "%s\n", cudaGetErrorString(status));
  exit(1);
}

template <class T>
__device__ T table[kTableSize + kThreads];
__device__ unsigned sink;

// Magnitudes start in [1/16, 16), with all their bits in use.
template <class T>
__global__ void Fill(Range range) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned hash = i * 2654435761u;
  hash = (hash ^ hash >> 15) * 2246822519u;
  const T x = std::ldexp(1 + T(hash >> 8) / 16777259, int(hash >> 4 & 7) - 4), sign = hash >> 7 & 1 ? -1 : 1;
  const T choices[] = {sign * x, x, sign * x / 16, 1 + x, sign * (1 + (x - 2) * 0x1p-34)};
  table<T>[i] = choices[int(range)];
}

template <class T>
__device__ unsigned Digest(T x) {
  unsigned words[sizeof x / 4], digest = 0;
  memcpy(words, &x, sizeof x);
  for (unsigned word : words) digest ^= word;
  return digest;
}

// Each result of a chain is an operand of the next three steps.
template <class T, int kLength, class Step>
__global__ void Run(int rounds, Step step) {
  unsigned digest = 0;
  for (int round = 0; round < rounds; ++round) {
    const T* first = table<T> + (threadIdx.x + round * 37u) % kTableSize;
    T x = first[0], y = first[1], z = first[2];
    if constexpr (kLength == 1) {
      digest ^= Digest(step(x, y, z));
    } else {
#pragma unroll 2
      for (int i = 0; i < kLength; i += 3) {
        x = step(z, y, x);
        y = step(x, z, y);
        z = step(y, x, z);
      }
      digest ^= Digest(z);
    }
  }
  if (digest == 1) sink = digest;
}

// Doubles the work until a launch takes 10 ms.
template <class T, int kLength, class Step>
double Measure(Range range, Step step) {
  Fill<T><<<kTableSize / kThreads + 1, kThreads>>>(range);
  cudaEvent_t start, stop;
  Check(cudaEventCreate(&start));
  Check(cudaEventCreate(&stop));
  Run<T, kLength><<<1, 1>>>(1, step);  // loads the code
  for (int rounds = 1;; rounds *= 2) {
    Check(cudaEventRecord(start));
    Run<T, kLength><<<kBlocks, kThreads>>>(rounds, step);
    Check(cudaGetLastError());
    Check(cudaEventRecord(stop));
    Check(cudaEventSynchronize(stop));
    float milliseconds;
    Check(cudaEventElapsedTime(&milliseconds, start, stop));
    if (milliseconds >= 10) return 1e-6 * kBlocks * kThreads * kLength * rounds / milliseconds;
  }
}

template <int kLength, class Step>
void Report(const char* name, Range range, Step step) {
  printf("%-10s %10.1f", name, Measure<double, kLength>(range, step));
  printf(" %12.1f", Measure<long double, kLength>(range, step));
  printf(" %12.1f\n", Measure<__float128, kLength>(range, step));
}

#define STEP(...) [] __host__ __device__(auto a, auto b, auto c) { return __VA_ARGS__; }
#define CHAIN(name, range, ...) Report<kChainLength>(name, Range::range, STEP(__VA_ARGS__))
#define UNARY(name, range) Report<1>(#name, Range::range, STEP(name(a)))
#define BINARY(name, range) Report<1>(#name, Range::range, STEP(name(a, b)))

int main() {
  cudaDeviceProp gpu;
  Check(cudaGetDeviceProperties(&gpu, 0));
  printf("%s\n%-10s %10s %12s %12s\n", gpu.name, "", "double", "long double", "__float128");
  // These recurrences stay far from overflow for the length of a chain.
  CHAIN("add", kSigned, b + c);
  CHAIN("subtract", kSigned, a - b);
  CHAIN("multiply", kNearOne, a * b);
  CHAIN("divide", kSigned, a / b);
  CHAIN("sqrt", kPositive, sqrt(a));
  CHAIN("fma", kBelowOne, fma(a, b, -c));
#ifndef ARITHMETIC_ONLY
  BINARY(fmod, kSigned), BINARY(remainder, kSigned), BINARY(nextafter, kSigned), BINARY(fmax, kSigned);
  UNARY(floor, kSigned), UNARY(rint, kSigned);
  UNARY(exp, kSigned), UNARY(exp2, kSigned), UNARY(exp10, kSigned), UNARY(expm1, kSigned);
  UNARY(log, kPositive), UNARY(log2, kPositive), UNARY(log10, kPositive), UNARY(log1p, kPositive);
  BINARY(pow, kPositive), UNARY(cbrt, kSigned), BINARY(hypot, kSigned);
  UNARY(sin, kSigned), UNARY(cos, kSigned), UNARY(tan, kSigned);
  UNARY(asin, kBelowOne), UNARY(acos, kBelowOne), UNARY(atan, kSigned), BINARY(atan2, kSigned);
  UNARY(sinh, kSigned), UNARY(cosh, kSigned), UNARY(tanh, kSigned);
  UNARY(asinh, kSigned), UNARY(acosh, kAboveOne), UNARY(atanh, kBelowOne);
#endif
}
