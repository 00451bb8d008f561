// The GPU's half of a program. twins.h has the reference's versions of what is defined here.
#include "launch.h"

#define LAUNCH(kernel, l) kernel<<<toDim3(l.shape.grid), toDim3(l.shape.block)>>>
#define LAUNCH_CHILD(kernel, stream) kernel<<<1, 1, 0, stream>>>
#define SHIFT_LEFT(x, count) ((x) << (count))
#define SHIFT_RIGHT(x, count) ((x) >> (count))
#define CLAMP_TO(T, x) ((T)(x))
#define ROLLED _Pragma("unroll 1")
#define VECTOR_ALIGNED
#define AS_BOOL(byte) (*(const bool*)(byte))

#ifdef __WARPCC__
#define BUILTIN(name) __builtin_##name
#define MEMMOVE __builtin_memmove
#else
#define BUILTIN(name) name
#define MEMMOVE moveBytes
static __device__ void moveBytes(void* to, const void* from, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) {
    const size_t at = to < from ? i : bytes - 1 - i;
    ((u8*)to)[at] = ((const u8*)from)[at];
  }
}
#endif

namespace device {
#include "helpers.inc"

static dim3 toDim3(Extent extent) { return {extent.x, extent.y, extent.z}; }

template <class T, class F>
HELPER T clampTo(F x) {
  return (T)x;
}

template <class T, class F>
HELPER T narrowTo(F x) {
  return (T)x;
}

template <class T>
HELPER T quotient(T x, T divisor) {
  return x / divisor;
}

template <class T>
HELPER T residue(T x, T divisor) {
  return x % divisor;
}

template <class T>
static int setSymbol(T& symbol, int value) {
  const T converted = value;
  return cudaMemcpyToSymbol(symbol, &converted, sizeof converted);
}

template <class T>
HELPER T shiftLeft(T x, int count) {
  return x << count;
}

template <class T>
HELPER T shiftRight(T x, int count) {
  return x >> count;
}

HELPER u32 multiplyAddInPTX(u32 a, u32 b, u32 c) {
  asm("mad.lo.u32 %0, %1, %2, %0;" : "+r"(c) : "r"(a), "r"(b));
  return c;
}

HELPER i32 smallerInPTX(i32 a, i32 b) {
  asm volatile("{ .reg .pred less; setp.lt.s32 less, %1, %0; @less mov.b32 %0, %1; }" : "+r"(a) : "r"(b));
  return a;
}

HELPER u64 sumInPTX(u64 a, u64 b) {
  u32 low, high;
  asm("add.cc.u32 %0, %1, %2;" : "=r"(low) : "r"((u32)a), "r"((u32)b));
  asm("addc.u32 %0, %1, %2;" : "=r"(high) : "r"((u32)(a >> 32)), "r"((u32)(b >> 32)));
  return (u64)high << 32 | low;
}

HELPER u32 loadSharedInPTX(const u32* from) {
  u32 value;
  asm volatile("ld.shared.u32 %0, [%1];" : "=r"(value) : "r"((u32)__cvta_generic_to_shared(from)) : "memory");
  return value;
}

HELPER u32 loadInPTX(const u32* from) {
  u32 value;
  asm("ld.u32 %0, [%1];" : "=r"(value) : "l"(from));
  return value;
}

HELPER void storeInPTX(u32* to, u32 value) { asm("st.u32 [%0], %1;" : : "l"(to), "r"(value)); }

#include "kernels.inc"
}  // namespace device

bool isBuilt(int kernel) { return device::launchers[kernel]; }

#define TRY(call) \
  if (const cudaError_t error = call) return cudaGetErrorString(error)

const char* runOnDevice(int kernel, const Launch& launch, size_t outputBytes) {
  static Inputs* inputs;
  if (!inputs) {
    // The compiler cannot work out the stack of a kernel that recurs, or calls through a pointer.
    TRY(cudaDeviceSetLimit(cudaLimitStackSize, 8192));
    TRY(cudaMalloc(&inputs, sizeof(Inputs)));
    TRY(cudaMemcpy(inputs, launch.inputs, sizeof(Inputs), cudaMemcpyHostToDevice));
  }
  u8* output;
  TRY(cudaMalloc(&output, outputBytes));
  TRY(cudaMemcpy(output, launch.output, outputBytes, cudaMemcpyHostToDevice));
  device::launchers[kernel]({launch.shape, inputs, output});
  TRY(cudaGetLastError());
  TRY(cudaMemcpy(launch.output, output, outputBytes, cudaMemcpyDeviceToHost));
  TRY(cudaFree(output));
  return nullptr;
}
