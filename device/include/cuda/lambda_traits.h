// nvcc's type traits for extended lambdas.
namespace __warpcc {
#ifndef __WARPCC_EDITOR__
// The plugin sets the enumerators when this is instantiated.
template <class _T>
struct __lambda_kind {
  enum { __device = 0, __host_device = 0, __preserves_return_type = 0, __largest = 1 };
};
#else
// clangd loads no plugin. There every closure counts as __host__ __device__, so that it shows no false error.
constexpr bool __starts_with(const char* __text, const char* __start) {
  return !*__start || (*__text == *__start && __starts_with(__text + 1, __start + 1));
}
template <class _T>
constexpr bool __is_closure() {
  return __starts_with(__PRETTY_FUNCTION__, "bool __warpcc::__is_closure() [_T = (lambda at ");
}
template <class _T>
struct __lambda_kind {
  enum { __device = 0, __host_device = __is_closure<_T>(), __preserves_return_type = 0 };
};
#endif
}  // namespace __warpcc

#define __WARPCC_LAMBDA_IS(kind, ...) ((bool)::__warpcc::__lambda_kind<__remove_cv(__VA_ARGS__)>::kind)
#define __nv_is_extended_device_lambda_closure_type(...) __WARPCC_LAMBDA_IS(__device, __VA_ARGS__)
#define __nv_is_extended_host_device_lambda_closure_type(...) __WARPCC_LAMBDA_IS(__host_device, __VA_ARGS__)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) \
  __WARPCC_LAMBDA_IS(__preserves_return_type, __VA_ARGS__)
