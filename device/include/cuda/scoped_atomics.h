// The __nv_atomic_* builtins. An update is a relaxed atomic between the fences that its order asks for.
enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

#define __WARPCC_ATOMIC static __device__ __forceinline__
#define __WARPCC_SCOPE int __scope = __NV_THREAD_SCOPE_SYSTEM

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
#define __WARPCC_FENCE(scope, level)                          \
  if (__order == __NV_ATOMIC_SEQ_CST)                         \
    __asm__ __volatile__("fence.sc." scope ";" ::: "memory"); \
  else                                                        \
    __asm__ __volatile__("fence.acq_rel." scope ";" ::: "memory")
#else
#define __WARPCC_FENCE(scope, level) __asm__ __volatile__("membar." level ";" ::: "memory")
#endif

__WARPCC_ATOMIC void __nv_atomic_thread_fence(int __order, __WARPCC_SCOPE) {
  if (__order == __NV_ATOMIC_RELAXED) return;
  if (__scope <= __NV_THREAD_SCOPE_BLOCK) {
    __WARPCC_FENCE("cta", "cta");
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  } else if (__scope == __NV_THREAD_SCOPE_CLUSTER) {
    __WARPCC_FENCE("cluster", "gl");
#endif
  } else if (__scope <= __NV_THREAD_SCOPE_DEVICE) {
    __WARPCC_FENCE("gpu", "gl");
  } else {
    __WARPCC_FENCE("sys", "sys");
  }
}

namespace __warpcc {

// __fenced orders the relaxed operation that is made during its life.
struct __fenced {
  int __order, __scope;
  __device__ __forceinline__ __fenced(int __order, int __scope) : __order(__order), __scope(__scope) {
    if (__order >= __NV_ATOMIC_RELEASE) __nv_atomic_thread_fence(__order, __scope);
  }
  __device__ __forceinline__ ~__fenced() {
    if (__order != __NV_ATOMIC_RELAXED && __order != __NV_ATOMIC_RELEASE)
      __nv_atomic_thread_fence(__NV_ATOMIC_ACQUIRE, __scope);
  }
};

// __word is the type of the same size that the GPU's atomics take.
template <int _Size>
struct __word;
template <>
struct __word<1> {
  typedef unsigned char __attribute__((__may_alias__)) __type;
};
template <>
struct __word<2> {
  typedef unsigned short __attribute__((__may_alias__)) __type;
};
template <>
struct __word<4> {
  typedef unsigned __attribute__((__may_alias__)) __type;
};
template <>
struct __word<8> {
  typedef unsigned long long __attribute__((__may_alias__)) __type;
};
template <>
struct __word<16> {
  typedef ulonglong2 __attribute__((__may_alias__)) __type;
};

// __number is the type of the same size and kind; __summand drops an integer's sign.
template <class _T>
struct __number {
  typedef _T __type;
};
template <>
struct __number<long> {
  typedef __typeof__(__builtin_choose_expr(sizeof(long) == 8, 0ll, 0)) __type;
};
template <>
struct __number<unsigned long> {
  typedef __word<sizeof(long)>::__type __type;
};
template <class _T>
struct __summand : __word<sizeof(_T)> {};
template <>
struct __summand<float> : __number<float> {};
template <>
struct __summand<double> : __number<double> {};

// __value keeps an argument out of the deduction, and drops volatile.
template <class _T>
struct __value {
  typedef _T __type;
};
template <class _T>
struct __value<volatile _T> : __value<_T> {};
template <class _T>
struct __value<const _T> : __value<_T> {};
template <class _T>
struct __value<const volatile _T> : __value<_T> {};

template <class _W>
__WARPCC_ATOMIC _W __load(const _W* __p) {
  return *(const volatile _W*)__p;
}
template <class _W>
__WARPCC_ATOMIC void __store(_W* __p, _W __w) {
  *(volatile _W*)__p = __w;
}
__WARPCC_ATOMIC ulonglong2 __load(const ulonglong2* __p) {
  ulonglong2 __w;
  __asm__ __volatile__("{ .reg .b128 w; ld.relaxed.sys.b128 w, [%2]; mov.b128 {%0, %1}, w; }"
                       : "=l"(__w.x), "=l"(__w.y)
                       : "l"(__p)
                       : "memory");
  return __w;
}
__WARPCC_ATOMIC void __store(ulonglong2* __p, ulonglong2 __w) {
  __asm__ __volatile__("{ .reg .b128 w; mov.b128 w, {%1, %2}; st.relaxed.sys.b128 [%0], w; }"
                       :
                       : "l"(__p), "l"(__w.x), "l"(__w.y)
                       : "memory");
}

template <class _W>
__WARPCC_ATOMIC _W __swap(_W* __p, _W __expected, _W __w, int __scope) {
  return __scope == __NV_THREAD_SCOPE_SYSTEM ? atomicCAS_system(__p, __expected, __w) : atomicCAS(__p, __expected, __w);
}
__WARPCC_ATOMIC unsigned short __swap(unsigned short* __p, unsigned short __expected, unsigned short __w, int) {
  __asm__ __volatile__("atom.sys.cas.b16 %0, [%1], %0, %2;" : "+h"(__expected) : "l"(__p), "h"(__w) : "memory");
  return __expected;
}
template <class _W>
__WARPCC_ATOMIC bool __same(_W __a, _W __b) {
  return __a == __b;
}
__WARPCC_ATOMIC bool __same(ulonglong2 __a, ulonglong2 __b) { return __a.x == __b.x && __a.y == __b.y; }

// The GPU has no minimum or maximum for floating-point numbers in memory.
#define __WARPCC_EXTREME(name, atomic, keeps)                                                  \
  template <class _N>                                                                          \
  __WARPCC_ATOMIC _N name(_N* __p, _N __n, int __scope) {                                      \
    return __scope == __NV_THREAD_SCOPE_SYSTEM ? atomic##_system(__p, __n) : atomic(__p, __n); \
  }                                                                                            \
  __WARPCC_EXTREME_OF(name, float, unsigned, keeps)                                            \
  __WARPCC_EXTREME_OF(name, double, unsigned long long, keeps)
#define __WARPCC_EXTREME_OF(name, N, W, keeps)                                              \
  __WARPCC_ATOMIC N name(N* __p, N __n, int __scope) {                                      \
    for (W __seen = __load((W*)__p);;) {                                                    \
      N __old = __builtin_bit_cast(N, __seen);                                              \
      W __now = __swap((W*)__p, __seen, __builtin_bit_cast(W, keeps(__old, __n)), __scope); \
      if (__now == __seen) return __old;                                                    \
      __seen = __now;                                                                       \
    }                                                                                       \
  }
__WARPCC_EXTREME(__minimum, atomicMin, ::min)
__WARPCC_EXTREME(__maximum, atomicMax, ::max)
#undef __WARPCC_EXTREME_OF
#undef __WARPCC_EXTREME

}  // namespace __warpcc

#define __WARPCC_VALUE typename __warpcc::__value<_T>::__type
#define __WARPCC_WORD typename __warpcc::__word<sizeof(_T)>::__type
#define __WARPCC_IN_SCOPE(atomic, ...) \
  (__scope == __NV_THREAD_SCOPE_SYSTEM ? atomic##_system(__VA_ARGS__) : atomic(__VA_ARGS__))

#define __WARPCC_UPDATE(name, kind, expression)                                                                 \
  template <class _T>                                                                                           \
  __WARPCC_ATOMIC __WARPCC_VALUE __nv_atomic_fetch_##name(_T* __address, __WARPCC_VALUE __value, int __order,   \
                                                          __WARPCC_SCOPE) {                                     \
    typedef typename __warpcc::kind<__WARPCC_VALUE>::__type _N;                                                 \
    _N *__p = (_N*)__address, __n = __value;                                                                    \
    __warpcc::__fenced __fences(__order, __scope);                                                              \
    return expression;                                                                                          \
  }                                                                                                             \
  template <class _T>                                                                                           \
  __WARPCC_ATOMIC void __nv_atomic_##name(_T* __address, __WARPCC_VALUE __value, int __order, __WARPCC_SCOPE) { \
    __nv_atomic_fetch_##name(__address, __value, __order, __scope);                                             \
  }
__WARPCC_UPDATE(add, __summand, __WARPCC_IN_SCOPE(atomicAdd, __p, __n))
__WARPCC_UPDATE(sub, __summand, __WARPCC_IN_SCOPE(atomicAdd, __p, -__n))
__WARPCC_UPDATE(and, __number, __WARPCC_IN_SCOPE(atomicAnd, __p, __n))
__WARPCC_UPDATE(or, __number, __WARPCC_IN_SCOPE(atomicOr, __p, __n))
__WARPCC_UPDATE(xor, __number, __WARPCC_IN_SCOPE(atomicXor, __p, __n))
__WARPCC_UPDATE(min, __number, __warpcc::__minimum(__p, __n, __scope))
__WARPCC_UPDATE(max, __number, __warpcc::__maximum(__p, __n, __scope))

template <class _T>
__WARPCC_ATOMIC __WARPCC_VALUE __nv_atomic_load_n(_T* __address, int __order, __WARPCC_SCOPE) {
  __warpcc::__fenced __fences(__order, __scope);
  return __builtin_bit_cast(__WARPCC_VALUE, __warpcc::__load((const __WARPCC_WORD*)__address));
}

template <class _T>
__WARPCC_ATOMIC void __nv_atomic_store_n(_T* __address, __WARPCC_VALUE __value, int __order, __WARPCC_SCOPE) {
  __nv_atomic_thread_fence(__order, __scope);
  __warpcc::__store((__WARPCC_WORD*)__address, __builtin_bit_cast(__WARPCC_WORD, __value));
}

template <class _T>
__WARPCC_ATOMIC __WARPCC_VALUE __nv_atomic_exchange_n(_T* __address, __WARPCC_VALUE __value, int __order,
                                                      __WARPCC_SCOPE) {
  __warpcc::__fenced __fences(__order, __scope);
  __WARPCC_WORD __w = __builtin_bit_cast(__WARPCC_WORD, __value);
  return __builtin_bit_cast(__WARPCC_VALUE, __WARPCC_IN_SCOPE(atomicExch, (__WARPCC_WORD*)__address, __w));
}

template <class _T>
__WARPCC_ATOMIC bool __nv_atomic_compare_exchange_n(_T* __address, __WARPCC_VALUE* __expected, __WARPCC_VALUE __value,
                                                    bool, int __order, int __failure_order, __WARPCC_SCOPE) {
  if (__failure_order != __NV_ATOMIC_RELAXED && __order == __NV_ATOMIC_RELEASE) __order = __NV_ATOMIC_ACQ_REL;
  __warpcc::__fenced __fences(__order > __failure_order ? __order : __failure_order, __scope);
  __WARPCC_WORD __wanted = __builtin_bit_cast(__WARPCC_WORD, *__expected);
  __WARPCC_WORD __old =
      __warpcc::__swap((__WARPCC_WORD*)__address, __wanted, __builtin_bit_cast(__WARPCC_WORD, __value), __scope);
  if (__warpcc::__same(__old, __wanted)) return true;
  __builtin_memcpy(__expected, &__old, sizeof __old);
  return false;
}

template <class _T>
__WARPCC_ATOMIC void __nv_atomic_load(_T* __address, __WARPCC_VALUE* __result, int __order, __WARPCC_SCOPE) {
  *__result = __nv_atomic_load_n(__address, __order, __scope);
}

template <class _T>
__WARPCC_ATOMIC void __nv_atomic_store(_T* __address, const __WARPCC_VALUE* __value, int __order, __WARPCC_SCOPE) {
  __nv_atomic_store_n(__address, *__value, __order, __scope);
}

template <class _T>
__WARPCC_ATOMIC void __nv_atomic_exchange(_T* __address, const __WARPCC_VALUE* __value, __WARPCC_VALUE* __result,
                                          int __order, __WARPCC_SCOPE) {
  *__result = __nv_atomic_exchange_n(__address, *__value, __order, __scope);
}

template <class _T>
__WARPCC_ATOMIC bool __nv_atomic_compare_exchange(_T* __address, __WARPCC_VALUE* __expected,
                                                  const __WARPCC_VALUE* __value, bool __weak, int __order,
                                                  int __failure_order, __WARPCC_SCOPE) {
  return __nv_atomic_compare_exchange_n(__address, __expected, *__value, __weak, __order, __failure_order, __scope);
}

#undef __WARPCC_UPDATE
#undef __WARPCC_IN_SCOPE
#undef __WARPCC_WORD
#undef __WARPCC_VALUE
#undef __WARPCC_FENCE
#undef __WARPCC_SCOPE
#undef __WARPCC_ATOMIC
