// Every library's std::hypot of three arguments is a host function, and Clang has no twin for it.
#if __cplusplus >= 201703L
namespace std {
// A template, so that no wider argument is narrowed to fit it.
template <class _T, class = typename __clang_cuda_enable_if<__is_same(_T, float)>::type>
static __device__ inline float hypot(_T __x, _T __y, _T __z) {
  return ::norm3df(__x, __y, __z);
}

template <class _X, class _Y, class _Z, class _Sum = decltype(_X() + _Y() + _Z() + 0.0),
          class = typename __clang_cuda_enable_if<__is_same(_Sum, double)>::type>
static __device__ inline double hypot(_X __x, _Y __y, _Z __z) {
  return ::norm3d(__x, __y, __z);
}
}  // namespace std
#endif
