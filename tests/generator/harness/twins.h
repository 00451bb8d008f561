// Plain versions of what only a GPU has, or defines.
#pragma once

#include "grid.h"

#define SHIFT_LEFT shiftLeft
#define SHIFT_RIGHT shiftRight
#define CLAMP_TO(T, x) clampTo<T>(x)
#define ROLLED
#define VECTOR_ALIGNED alignas(16)
#define AS_BOOL(byte) (*(byte) != 0)
#define BUILTIN(name) name
#define MEMMOVE memmove
// The compiler's own would take a pointer to be aligned for its type.
#define __builtin_memcpy(to, from, bytes) memmove((void*)(to), (const void*)(from), bytes)
#define __builtin_memset(to, value, bytes) memset((void*)(to), value, bytes)

namespace reference {
template <class T>
constexpr int bitsOf = 8 * sizeof(T);
template <class T>
constexpr T lowest = (T)-1 < 0 ? (T)(1ull << (bitsOf<T> - 1)) : 0;
template <class T>
constexpr T highest = (T)~lowest<T>;

template <class T, class F>
T clampTo(F x) {
  return x != x ? 0 : x <= (F)lowest<T> ? lowest<T> : x >= (F)highest<T> ? highest<T> : (T)x;
}

template <class T, class F>
T narrowTo(F x) {
  return lowest<T> < 0 ? (T)clampTo<i32>(x) : (T)clampTo<u32>(x);
}

// Kernels ignore what a divisor of zero gives.
template <class T>
T quotient(T x, T divisor) {
  return divisor ? x / divisor : 0;
}

template <class T>
T residue(T x, T divisor) {
  return divisor ? x % divisor : 0;
}

template <class T>
int setSymbol(T& symbol, int value) {
  // Each of a launch's threads comes here.
  __atomic_store_n(&symbol, value, __ATOMIC_RELAXED);
  return 0;
}

template <class T>
T shiftLeft(T x, int count) {
  return count < bitsOf<T> ? (u64)x << count : 0;
}

template <class T>
T shiftRight(T x, int count) {
  return count < bitsOf<T> ? x >> count : x < 0 ? -1 : 0;
}

template <class T>
T __ldg(const T* from) {
  return *from;
}

static f32 __fmul_rn(f32 a, f32 b) { return a * b; }
static f64 __dmul_rn(f64 a, f64 b) { return a * b; }
static f32 __fdiv_rn(f32 a, f32 b) { return a / b; }
static f64 __ddiv_rn(f64 a, f64 b) { return a / b; }

static u32 multiplyAddInPTX(u32 a, u32 b, u32 c) { return a * b + c; }
static i32 smallerInPTX(i32 a, i32 b) { return a < b ? a : b; }
static u64 sumInPTX(u64 a, u64 b) { return a + b; }
static u32 loadInPTX(const u32* from) { return *from; }
static u32 loadSharedInPTX(const u32* from) { return *from; }
static void storeInPTX(u32* to, u32 value) { *to = value; }

static int __popcll(u64 x) { return __builtin_popcountll(x); }
static int __popc(u32 x) { return __popcll(x); }
static int __clzll(u64 x) { return x ? __builtin_clzll(x) : 64; }
static int __clz(u32 x) { return __clzll(x) - 32; }
static int __ffsll(u64 x) { return __builtin_ffsll(x); }
static int __ffs(u32 x) { return __ffsll(x); }

static u64 __brevll(u64 x) {
  u64 reversed = 0;
  for (int bit = 0; bit < 64; ++bit) reversed = reversed << 1 | (x >> bit & 1);
  return reversed;
}

static u32 __brev(u32 x) { return __brevll(x) >> 32; }
static i32 __mulhi(i32 a, i32 b) { return (i64)a * b >> 32; }
static u32 __umulhi(u32 a, u32 b) { return (u64)a * b >> 32; }
static i64 __mul64hi(i64 a, i64 b) { return (i128)a * b >> 64; }
static u64 __umul64hi(u64 a, u64 b) { return (u128)a * b >> 64; }
static i32 __mul24(u32 a, u32 b) { return (i64)((i32)(a << 8) >> 8) * ((i32)(b << 8) >> 8); }
static u32 __umul24(u32 a, u32 b) { return (a & 0xffffff) * (b & 0xffffff); }
static u32 __sad(i32 a, i32 b, u32 c) { return llabs((i64)a - b) + c; }
static u32 __usad(u32 a, u32 b, u32 c) { return llabs((i64)a - b) + c; }

static u64 joined(u32 low, u32 high) { return (u64)high << 32 | low; }
static u32 __funnelshift_lc(u32 low, u32 high, u32 by) { return joined(low, high) << (by < 32 ? by : 32) >> 32; }
static u32 __funnelshift_rc(u32 low, u32 high, u32 by) { return joined(low, high) >> (by < 32 ? by : 32); }
static u32 __funnelshift_l(u32 low, u32 high, u32 by) { return __funnelshift_lc(low, high, by % 32); }
static u32 __funnelshift_r(u32 low, u32 high, u32 by) { return __funnelshift_rc(low, high, by % 32); }

static u32 __byte_perm(u32 low, u32 high, u32 choices) {
  u32 word = 0;
  for (int at = 0; at < 4; ++at) word |= (u32)(u8)(joined(low, high) >> 8 * (choices >> 4 * at & 7)) << 8 * at;
  return word;
}

// A lane's result is an expression of the ints a and b. A "spacing" of 0 adds the lanes' results up.
#define LANES(name, Lane, spacing, result)                             \
  static u32 name(u32 left, u32 right = 0) {                           \
    u32 word = 0;                                                      \
    for (int at = 0; at < 32; at += bitsOf<Lane>) {                    \
      using L = Lane;                                                  \
      const int a = (L)(left >> at), b = (L)(right >> at);             \
      word += ((u32)(result) & ((1u << bitsOf<L>)-1)) << at * spacing; \
    }                                                                  \
    return word;                                                       \
  }
#define SIMD(name, sign, spacing, result) \
  LANES(__v##name##2, sign##16, spacing, result) LANES(__v##name##4, sign##8, spacing, result)
#define SIMD_BOTH(name, spacing, result) SIMD(name##s, i, spacing, result) SIMD(name##u, u, spacing, result)
#define SIMD_ORDER(name, test) SIMD_BOTH(cmp##name, 1, -(test)) SIMD_BOTH(set##name, 1, test)

// clang-format off
SIMD(add, u, 1, a + b)  SIMD(addss, i, 1, clampTo<L>(a + b))  SIMD(addus, u, 1, clampTo<L>(a + b))
SIMD(sub, u, 1, a - b)  SIMD(subss, i, 1, clampTo<L>(a - b))  SIMD(subus, u, 1, clampTo<L>(a - b))
SIMD(abs, i, 1, abs(a)) SIMD(absss, i, 1, clampTo<L>(abs(a)))
SIMD(neg, i, 1, -a)     SIMD(negss, i, 1, clampTo<L>(-a))
SIMD(haddu, u, 1, (a + b) / 2)    SIMD_BOTH(avg, 1, (a + b + (a + b < 0 ? -1 : 1)) / 2)
SIMD_BOTH(max, 1, a > b ? a : b)  SIMD_BOTH(min, 1, a < b ? a : b)
SIMD_BOTH(absdiff, 1, abs(a - b)) SIMD_BOTH(sad, 0, abs(a - b))
SIMD(cmpeq, u, 1, -(a == b)) SIMD(cmpne, u, 1, -(a != b)) SIMD(seteq, u, 1, a == b) SIMD(setne, u, 1, a != b)
SIMD_ORDER(ge, a >= b) SIMD_ORDER(gt, a > b) SIMD_ORDER(le, a <= b) SIMD_ORDER(lt, a < b)

#define ATOMIC(name, result, ...)                                                                  \
  template <class T>                                                                               \
  T name(T* at, __VA_ARGS__) {                                                                     \
    T old = __atomic_load_n(at, __ATOMIC_SEQ_CST);                                                 \
    while (!__atomic_compare_exchange_n(at, &old, result, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {} \
    return old;                                                                                    \
  }
ATOMIC(atomicAdd, old + x, T x)           ATOMIC(atomicOr, old | x, T x)            ATOMIC(atomicXor, old ^ x, T x)
ATOMIC(atomicMax, old > x ? old : x, T x) ATOMIC(atomicMin, old < x ? old : x, T x) ATOMIC(atomicExch, x, T x)
ATOMIC(atomicCAS, old == expected ? x : old, T expected, T x)

// A thread whose source lies outside its group of lanes keeps its own value.
#define SHUFFLE(name, source)                                        \
  template <class T>                                                 \
  T name(u32, T mine, int n, int width = warpWidth) {                \
    const int lane = threadIdx.x % width, from = source;             \
    const Gathered all = gather(mine);                               \
    return from >= 0 && from < width ? all.of[threadIdx.x - lane + from] : mine; \
  }
SHUFFLE(__shfl_sync, n % width)    SHUFFLE(__shfl_xor_sync, lane ^ n)
SHUFFLE(__shfl_up_sync, lane - n)  SHUFFLE(__shfl_down_sync, lane + n)

static u64 votesOfBlock(bool mine) {
  const Gathered all = gather(mine);
  u64 votes = 0;
  for (u32 n = 0; n < blockDim.x; ++n) votes |= all.of[n] << n;
  return votes;
}
// clang-format on

static u32 __ballot_sync(u32, bool mine) { return votesOfBlock(mine) >> threadIdx.x / warpWidth * warpWidth; }
static int __any_sync(u32 mask, bool mine) { return __ballot_sync(mask, mine) != 0; }
static int __all_sync(u32 mask, bool mine) { return __ballot_sync(mask, mine) == mask; }
static int __syncthreads_count(bool mine) { return __popcll(votesOfBlock(mine)); }
static int __syncthreads_or(bool mine) { return __syncthreads_count(mine) != 0; }
static int __syncthreads_and(bool mine) { return __syncthreads_count(!mine) == 0; }
}  // namespace reference
