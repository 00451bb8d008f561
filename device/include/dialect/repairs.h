// What the repairs in internal/compile/repair write into their copies of a source.
#pragma clang system_header

// A function is compiled for the named side only if that side uses it. Other files' kernels may
// call one that is relocatable.
#ifndef __CUDA_ARCH__
#define __WARPCC_INLINE_ON_HOST inline
#define __WARPCC_INLINE_ON_DEVICE
#elif defined(__CLANG_RDC__)
#define __WARPCC_INLINE_ON_HOST
#define __WARPCC_INLINE_ON_DEVICE inline __attribute__((__used__))
#else
#define __WARPCC_INLINE_ON_HOST
#define __WARPCC_INLINE_ON_DEVICE inline
#endif

// These stand around the token that begins a function's body. plugin/sema/bodies.cpp says what they do.
#define __WARPCC_READ_LATE _Pragma("warpcc_body late")
#define __WARPCC_READ_UNSIDED _Pragma("warpcc_body unsided")
#define __WARPCC_READ_AS_STUB _Pragma("warpcc_body stub")
#define __WARPCC_READ_ON _Pragma("warpcc_body")

namespace __warpcc {
namespace __host {
template <class __T>
cudaError_t cudaMalloc(__T** __memory, size_t __size) {
  return ::cudaMalloc(__memory, __size);
}
template <class __T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* __found, __T* __kernel) {
  return ::cudaFuncGetAttributes(__found, __kernel);
}
template <class __T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* __blocks, __T __kernel, int __threads, size_t __shared) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(__blocks, __kernel, __threads, __shared);
}
template <class __T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* __blocks, __T __kernel, int __threads,
                                                                   size_t __shared, unsigned __flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(__blocks, __kernel, __threads, __shared, __flags);
}
}  // namespace __host
}  // namespace __warpcc

#if __cplusplus >= 201103L
// A __shared__ object that has moved into a union, and its type, unless another variable hides its name.
#define __WARPCC_SAME_OBJECT(a, b) ((const volatile void*)__builtin_addressof(a) == __builtin_addressof(b))
#define __WARPCC_NAMES_SHARED(name, holder) \
  (__builtin_constant_p(__WARPCC_SAME_OBJECT(name, holder.name)) ? __WARPCC_SAME_OBJECT(name, holder.name) : false)
#define __WARPCC_SHARED(name, holder) __builtin_choose_expr(__WARPCC_NAMES_SHARED(name, holder), holder.name, name)
#define __WARPCC_SHARED_TYPE(name, holder) \
  ::__warpcc::__chosen<__WARPCC_NAMES_SHARED(name, holder), decltype(holder.name), decltype(name)>

namespace __warpcc {
template <bool __first, class __A, class __B>
using __chosen = __type_pack_element<__first ? 0 : 1, __A, __B>;

template <class __T>
struct __class_of {
  typedef __remove_cvref(__T) __type;
};
template <class __T>
using __class = typename __class_of<__T>::__type;

// "a + b" becomes "a + __in_bytes() + b", where a void pointer counts bytes and any other operand does as before.
template <class __T, bool = __is_pointer(__T) && __is_void(__remove_pointer(__T))>
struct __stepping {
  __T __value;
  __host__ __device__ constexpr __T __operand() const { return __value; }
};
template <class __T>
struct __stepping<__T, true> {
  __T __value;
  __host__ __device__ char* __operand() const { return (char*)__value; }
};
template <class __T, class __Result>
using __stepped = __chosen<__is_pointer(__Result) && __is_void(__remove_pointer(__T)), __T, __Result>;

struct __in_bytes {
  template <class __T>
  __host__ __device__ constexpr __stepping<__T> operator=(__T __right) const {
    return {__right};
  }
};

#define __WARPCC_STEP(op, assign)                                                                            \
  template <class __A>                                                                                       \
  __host__ __device__ constexpr __stepping<__A> operator op(__A __left, __in_bytes) {                        \
    return {__left};                                                                                         \
  }                                                                                                          \
  template <class __A, class __B,                                                                            \
            class __Result = decltype(__stepping<__A>().__operand() op __stepping<__B>().__operand())>       \
  __host__ __device__ constexpr __stepped<__A, __stepped<__B, __Result>> operator op(__stepping<__A> __left, \
                                                                                     __B __right) {          \
    return __left.__operand() op __stepping<__B>{__right}.__operand();                                       \
  }                                                                                                          \
  template <class __A, class __B>                                                                            \
  __host__ __device__ __A& operator assign(__A& __left, __stepping<__B> __right) {                           \
    return __left = __left op __in_bytes() op __right.__value;                                               \
  }
__WARPCC_STEP(+, +=)
__WARPCC_STEP(-, -=)
#undef __WARPCC_STEP

template <class __T>
using __sized = __chosen<__is_void(__T), char, __T>;

// The operand of "++" or "--", which is itself unless it is a void pointer.
template <class __T>
struct __byte_counter {
  __T*& __pointer;
  __host__ __device__ __T*& operator++() const { return __pointer = (char*)__pointer + 1; }
  __host__ __device__ __T*& operator--() const { return __pointer = (char*)__pointer - 1; }
  __host__ __device__ __T* operator++(int) const { return (char*)++*this - 1; }
  __host__ __device__ __T* operator--(int) const { return (char*)--*this + 1; }
};
template <class __T>
__host__ __device__ constexpr __T&& __by_bytes(__T&& __other) {
  return static_cast<__T&&>(__other);
}
__host__ __device__ inline __byte_counter<void> __by_bytes(void*& __pointer) { return {__pointer}; }
__host__ __device__ inline __byte_counter<const void> __by_bytes(const void*& __pointer) { return {__pointer}; }

// "a + b" becomes "a + __leniently() + b", which is a constant for any numbers but an integer's division by zero.
struct __leniently {};
template <class __T>
struct __lenient {
  static_assert(__is_arithmetic(__T) || __is_enum(__T),
                "this operator overflows in a constant, and serves other types too");
  __T __value;
};

#define __WARPCC_LENIENT(op, ...)                                                          \
  template <class __A>                                                                     \
  __host__ __device__ constexpr __lenient<__A> operator op(__A __a, __leniently) {         \
    return {__a};                                                                          \
  }                                                                                        \
  template <class __A, class __B, class __R = decltype(__A() op __lenient<__B>().__value), \
            class __U = __chosen<__is_integral(__R), __uint128_t, __R>>                    \
  __host__ __device__ constexpr __R operator op(__lenient<__A> __a, __B __b) {             \
    return (__R)(__VA_ARGS__);                                                             \
  }
__WARPCC_LENIENT(+, (__U)__a.__value + (__U)__b)
__WARPCC_LENIENT(-, (__U)__a.__value - (__U)__b)
__WARPCC_LENIENT(*, (__U)__a.__value*(__U)__b)
__WARPCC_LENIENT(<<, (unsigned long long)__b < 8 * sizeof(__R) ? (__U)__a.__value << __b : 0)
__WARPCC_LENIENT(>>, (unsigned long long)__b < 8 * sizeof(__R) ? __a.__value >> __b : -(__R)(0 > __a.__value))
__WARPCC_LENIENT(/, __is_integral(__R) || __b != 0 ? __a.__value / __b
                    : __a.__value == 0             ? (__R)__builtin_nanf("")
                                                   : __a.__value * (__R)__builtin_copysignf(__builtin_inff(), __b))
#undef __WARPCC_LENIENT

// Lets __make_integer_seq fill a template that takes only the numbers.
#if __cplusplus >= 201703L
template <template <auto...> class __List>
#else
template <template <__SIZE_TYPE__...> class __List>
#endif
struct __of_numbers {
  template <class __T, __T... __numbers>
  using __sequence = __List<__numbers...>;
};

// Converts as a cast to the integer does, but takes a pointer too.
template <class __T>
struct __low_bits {
  __T __value;
  template <class __U, bool = __is_class(__U) || __is_union(__U)>
  struct __kind {
    typedef int __scalar;
  };
  template <class __U>
  struct __kind<__U, true> {
    typedef int __object;
  };
  template <class __U>
  __host__ __device__ __low_bits(__U* __pointer) : __value((__T)(__UINTPTR_TYPE__)__pointer) {}
  template <class __U, typename __kind<__U>::__scalar = 0>
  __host__ __device__ constexpr __low_bits(__U __scalar) : __value((__T)__scalar) {}
  template <class __U, typename __kind<__remove_reference_t(__U)>::__object = 0>
  __host__ __device__ constexpr __low_bits(__U&& __object) : __value((__T) static_cast<__U&&>(__object)) {}
  __host__ __device__ constexpr operator __T() const { return __value; }
};

// The first of two steps in a cast to __T. A template or a macro may use one cast for many types,
// so for all but integers the step is the cast itself.
template <class __T, class = __remove_cv(__T), bool = __is_integral(__T)>
struct __first_step {
  typedef __T __cast, __reinterpreted;
};
template <class __T>
struct __first_step<__T, bool, true> {
  typedef __T __cast, __reinterpreted;
};
template <class __T, class __Integer>
struct __first_step<__T, __Integer, true> {
  typedef __low_bits<__Integer> __cast;
  typedef __UINTPTR_TYPE__ __reinterpreted;
};
template <class __T>
using __towards = typename __first_step<__T>::__cast;
template <class __T>
using __reinterpreted_towards = typename __first_step<__T>::__reinterpreted;
}  // namespace __warpcc
#endif

#if __cplusplus >= 201402L
namespace __warpcc {
// The text of an asm statement, in the form that Clang takes from a constant expression.
struct __asm_text {
  char __chars[4096] = {};
  __SIZE_TYPE__ __length = 0;
  constexpr const char* data() const { return __chars; }
  constexpr __SIZE_TYPE__ size() const { return __length; }
};

// Writes a string in the place of each mention of an operand.
constexpr __asm_text __splice(const char* __source, int __operand, const char* __part) {
  __asm_text __joined;
  while (*__source) {
    const char* __end = __source + 1;
    int __number = 0;
    for (; *__source == '%' && *__end >= '0' && *__end <= '9'; ++__end) __number = __number * 10 + (*__end - '0');
    if (__end > __source + 1 && __number == __operand) {
      for (const char* __next = __part; *__next; ++__next) {
        __joined.__chars[__joined.__length++] = *__next;
        if (*__next == '%') __joined.__chars[__joined.__length++] = '%';
      }
      __source = __end;
      continue;
    }
    if (__source[0] == '%' && __source[1] == '%') ++__end;
    while (__source < __end) __joined.__chars[__joined.__length++] = *__source++;
  }
  return __joined;
}

constexpr __asm_text __splice(const __asm_text& __source, int __operand, const char* __part) {
  return __splice(__source.__chars, __operand, __part);
}
}  // namespace __warpcc
#endif
