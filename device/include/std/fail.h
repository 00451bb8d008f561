// How the C++ library stops a kernel where it would throw or abort on the host: as a failed assert,
// whose message the driver prints. These serve the library's host functions too, which the device
// pass parses and never emits.
namespace __warpcc {
__host__ __device__ __attribute__((__noreturn__, noinline, __cold__)) inline void __fail(const char* __event,
                                                                                         const char* __detail) {
  ::__assertfail(__detail, "C++ library", 0, __event, sizeof(char));
  __builtin_trap();
}

// __Message fills in the %s and %zu of the library's messages.
struct __Message {
  const char* __format;
  unsigned __length;
  char __text[180];

  __device__ void __put(char __c) {
    if (__length + 1 < sizeof __text) __text[__length++] = __c;
  }
  __device__ void __copy_to_next_field() {
    while (*__format && *__format != '%') __put(*__format++);
    if (*__format) __format += __format[1] == 'z' ? 3 : 2;
  }
  __device__ void __add(const char* __string) {
    for (__copy_to_next_field(); *__string; ++__string) __put(*__string);
  }
  __device__ void __add(size_t __number) {
    size_t __unit = 1;
    while (__number / __unit >= 10) __unit *= 10;
    for (__copy_to_next_field(); __unit; __unit /= 10) __put('0' + __number / __unit % 10);
  }
};

template <class... _Fields>
__device__ __attribute__((__noreturn__, noinline, __cold__)) void __fail_formatted(const char* __event,
                                                                                   const char* __format,
                                                                                   _Fields... __fields) {
  __Message __message = {__format};
  (__message.__add(__fields), ...);
  __message.__copy_to_next_field();
  __fail(__event, __message.__text);
}
}  // namespace __warpcc

// A device twin for one of the library's functions that throw.
#define __WARPCC_THROWS(signature, exception, detail)              \
  __device__ __attribute__((__noreturn__)) inline void signature { \
    ::__warpcc::__fail("would throw std::" #exception, detail);    \
  }
