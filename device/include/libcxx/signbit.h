// In C++23 libc++'s signbit is a constexpr template. Where a __host__ __device__ function calls it, the host
// pass prefers Clang's device overload, and fails. Clang passes over that one if any host overload is
// viable, so here is one that is viable and never the best.
#if __cplusplus > 202002L && !defined(__CUDA_ARCH__)
namespace __warpcc {
struct __Number {
  __host__ __device__ __Number(long double);
};
}  // namespace __warpcc
bool signbit(__warpcc::__Number);

_LIBCPP_BEGIN_NAMESPACE_STD
using ::signbit;
_LIBCPP_END_NAMESPACE_STD
#endif
