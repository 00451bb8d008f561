// atomicAdd and its kin: relaxed for the GPU, and a barrier for the compiler, which locks count on.
// Clang 22's own put a system-wide fence before each atomicCAS, and compare as signed in the unsigned
// atomicMax_block and atomicMin_system.
#define __WARPCC_ATOMIC static __device__ __forceinline__

// LLVM finds the address space of its own atomics. Clang 22 gives them device scope whatever is
// asked, so those with system scope are written in PTX.
#define __WARPCC_UPDATE_IN(scope, name, T, expression) \
  __WARPCC_ATOMIC T name(T* __address, T __value) {    \
    enum { __scope = scope };                          \
    __asm__ __volatile__("" ::: "memory");             \
    T __old = expression;                              \
    __asm__ __volatile__("" ::: "memory");             \
    return __old;                                      \
  }
#define __WARPCC_UPDATE_AS(name, T, expression, ptx, reg, operand)                                                     \
  __WARPCC_UPDATE_IN(__MEMORY_SCOPE_DEVICE, name, T, expression)                                                       \
  __WARPCC_UPDATE_IN(__MEMORY_SCOPE_WRKGRP, name##_block, T, expression)                                               \
  __WARPCC_ATOMIC T name##_system(T* __address, T __value) {                                                           \
    T __old;                                                                                                           \
    __asm__ __volatile__("atom.sys." ptx " %0, [%1], %2;" : "=" reg(__old) : "l"(__address), reg(operand) : "memory"); \
    return __old;                                                                                                      \
  }
#define __WARPCC_UPDATE(name, T, builtin, ptx, reg)                                                               \
  __WARPCC_UPDATE_AS(name, T, __scoped_atomic_##builtin(__address, __value, __ATOMIC_RELAXED, __scope), ptx, reg, \
                     __value)

#define __WARPCC_SWAP_IN(scope, name, T)                                                                           \
  __WARPCC_ATOMIC T name(T* __address, T __expected, T __value) {                                                  \
    __asm__ __volatile__("" ::: "memory");                                                                         \
    __scoped_atomic_compare_exchange_n(__address, &__expected, __value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED, \
                                       scope);                                                                     \
    __asm__ __volatile__("" ::: "memory");                                                                         \
    return __expected;                                                                                             \
  }

#define __WARPCC_INTEGER(T, sign, bits, reg)                      \
  __WARPCC_UPDATE(atomicMin, T, fetch_min, "min." sign bits, reg) \
  __WARPCC_UPDATE(atomicMax, T, fetch_max, "max." sign bits, reg) \
  __WARPCC_UPDATE(atomicAnd, T, fetch_and, "and.b" bits, reg)     \
  __WARPCC_UPDATE(atomicOr, T, fetch_or, "or.b" bits, reg)        \
  __WARPCC_UPDATE(atomicXor, T, fetch_xor, "xor.b" bits, reg)
#define __WARPCC_COUNTER(T, bits, reg)                           \
  __WARPCC_UPDATE(atomicAdd, T, fetch_add, "add.u" bits, reg)    \
  __WARPCC_UPDATE(atomicExch, T, exchange_n, "exch.b" bits, reg) \
  __WARPCC_SWAP_IN(__MEMORY_SCOPE_DEVICE, atomicCAS, T)          \
  __WARPCC_SWAP_IN(__MEMORY_SCOPE_WRKGRP, atomicCAS_block, T)    \
  __WARPCC_SWAP_IN(__MEMORY_SCOPE_SYSTEM, atomicCAS_system, T)
#define __WARPCC_SUBTRACT(T)                                                                                 \
  __WARPCC_UPDATE_AS(atomicSub, T, __scoped_atomic_fetch_sub(__address, __value, __ATOMIC_RELAXED, __scope), \
                     "add.u32", "r", 0u - __value)

__WARPCC_INTEGER(int, "s", "32", "r")
__WARPCC_INTEGER(unsigned, "u", "32", "r")
__WARPCC_INTEGER(long long, "s", "64", "l")
__WARPCC_INTEGER(unsigned long long, "u", "64", "l")
__WARPCC_COUNTER(int, "32", "r")
__WARPCC_COUNTER(unsigned, "32", "r")
__WARPCC_COUNTER(unsigned long long, "64", "l")
__WARPCC_SUBTRACT(int)
__WARPCC_SUBTRACT(unsigned)
__WARPCC_UPDATE_AS(atomicInc, unsigned, __nvvm_atom_inc_gen_ui(__address, __value), "inc.u32", "r", __value)
__WARPCC_UPDATE_AS(atomicDec, unsigned, __nvvm_atom_dec_gen_ui(__address, __value), "dec.u32", "r", __value)
__WARPCC_UPDATE(atomicAdd, float, fetch_add, "add.f32", "f")
__WARPCC_UPDATE_AS(atomicExch, float,
                   __int_as_float(__scoped_atomic_exchange_n((int*)__address, __float_as_int(__value), __ATOMIC_RELAXED,
                                                             __scope)),
                   "exch.b32", "f", __value)
// For older GPUs programs define this one themselves.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
__WARPCC_UPDATE(atomicAdd, double, fetch_add, "add.f64", "d")
#endif

#undef __WARPCC_SUBTRACT
#undef __WARPCC_COUNTER
#undef __WARPCC_INTEGER
#undef __WARPCC_SWAP_IN
#undef __WARPCC_UPDATE
#undef __WARPCC_UPDATE_AS
#undef __WARPCC_UPDATE_IN
#undef __WARPCC_ATOMIC
