// As in <array>, a string_view throws through a static member.
#pragma clang system_header
#ifdef __CUDA_ARCH__
#include <iosfwd>
#include <xutility>
#pragma clang force_cuda_host_device begin
#include_next <__msvc_string_view.hpp>
#pragma clang force_cuda_host_device end
#else
#include_next <__msvc_string_view.hpp>
#endif
