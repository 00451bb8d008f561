// libc++'s constexpr functions are device functions too, but what they call in order to throw or to
// report a failed check is not, so a kernel could not use std::get on a variant or at() on an array.
#include <__assert>

// Device code may not hold a try block, even one that has nothing to catch. The names of the
// library's symbols are settled by now, and stay those of the host.
#undef _LIBCPP_HAS_EXCEPTIONS
#define _LIBCPP_HAS_EXCEPTIONS 0

#if defined(_LIBCPP_ASSERTION_SEMANTIC_OBSERVE) && _LIBCPP_ASSERTION_SEMANTIC == _LIBCPP_ASSERTION_SEMANTIC_OBSERVE
#undef _LIBCPP_ASSERTION_HANDLER
#define _LIBCPP_ASSERTION_HANDLER(message) ((void)::printf("%s", message))
#elif !defined(_LIBCPP_ASSERTION_SEMANTIC_IGNORE) || _LIBCPP_ASSERTION_SEMANTIC != _LIBCPP_ASSERTION_SEMANTIC_IGNORE
#undef _LIBCPP_ASSERTION_HANDLER
#define _LIBCPP_ASSERTION_HANDLER(message) ::__warpcc::__fail("hardening", message)
#endif

_LIBCPP_BEGIN_NAMESPACE_STD
__WARPCC_THROWS(__throw_bad_optional_access(), bad_optional_access, "the optional has no value")
__WARPCC_THROWS(__throw_bad_variant_access(), bad_variant_access, "the variant does not hold that alternative")
__WARPCC_THROWS(__throw_invalid_argument(const char* __what), invalid_argument, __what)
__WARPCC_THROWS(__throw_length_error(const char* __what), length_error, __what)
__WARPCC_THROWS(__throw_out_of_range(const char* __what), out_of_range, __what)
__WARPCC_THROWS(__throw_overflow_error(const char* __what), overflow_error, __what)

template <class _Error, class _Argument>
__WARPCC_THROWS(__throw_bad_expected_access(_Argument&&), bad_expected_access, "the expected holds an error")
_LIBCPP_END_NAMESPACE_STD

    namespace std {
  __WARPCC_THROWS(__throw_bad_array_new_length(), bad_array_new_length, "the array is too long")
}  // namespace std
