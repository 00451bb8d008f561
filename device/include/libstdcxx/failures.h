// libstdc++'s constexpr functions are device functions too, but what they call in order to throw
// is not, so a kernel could not use std::get on a variant or at() on an array.

#undef _GLIBCXX_THROW_OR_ABORT
#define _GLIBCXX_THROW_OR_ABORT(exception) ::__warpcc::__fail("would throw", #exception)

namespace std {
__WARPCC_THROWS(__throw_bad_alloc(), bad_alloc, "the allocation is too large")
__WARPCC_THROWS(__throw_bad_array_new_length(), bad_array_new_length, "the array is too long")
__WARPCC_THROWS(__throw_bad_optional_access(), bad_optional_access, "the optional has no value")
__WARPCC_THROWS(__throw_domain_error(const char* __what), domain_error, __what)
__WARPCC_THROWS(__throw_invalid_argument(const char* __what), invalid_argument, __what)
__WARPCC_THROWS(__throw_length_error(const char* __what), length_error, __what)
__WARPCC_THROWS(__throw_logic_error(const char* __what), logic_error, __what)
__WARPCC_THROWS(__throw_out_of_range(const char* __what), out_of_range, __what)
__WARPCC_THROWS(__throw_overflow_error(const char* __what), overflow_error, __what)
__WARPCC_THROWS(__throw_runtime_error(const char* __what), runtime_error, __what)

// The argument is a text, a flag or a number, depending on the release.
template <class _Reason>
__WARPCC_THROWS(__throw_bad_variant_access(_Reason), bad_variant_access, "the variant does not hold that alternative")

template <class... _Fields>
__device__ __attribute__((__noreturn__)) void __throw_out_of_range_fmt(const char* __format, _Fields... __fields) {
  ::__warpcc::__fail_formatted("would throw std::out_of_range", __format, __fields...);
}
}  // namespace std
