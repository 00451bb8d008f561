// Under _GLIBCXX_DEBUG the algorithms and std::span report a failed check through a formatter on the host.
#pragma clang system_header
#include_next <debug/macros.h>
#ifdef __CUDA_ARCH__
// The prelude includes this header before it defines the function.
namespace __warpcc {
__attribute__((host, device, __noreturn__)) inline void __fail(const char*, const char*);
}
#undef _GLIBCXX_DEBUG_VERIFY_AT_F
#define _GLIBCXX_DEBUG_VERIFY_AT_F(condition, message, file, line, function) \
  do {                                                                       \
    if (!bool(condition)) ::__warpcc::__fail(function, #condition);          \
  } while (false)
#endif
