// What device code needs in order to use the C++ library. See docs/standard-libraries.md.
#pragma clang system_header

// CUDA 12 makes this a macro, which breaks __attribute__((__noinline__)). Clang has it as a keyword.
#undef __noinline__

#include "hypot.h"
#include "new.h"

#if defined(_LIBCPP_VERSION)
#include "../libcxx/signbit.h"
#elif defined(_MSVC_STL_VERSION)
#include "../msvc/cmath.h"
#include "../msvc/crt.h"
#endif

#ifdef __CUDA_ARCH__
#include "fail.h"
#include "runtime.h"
#if defined(_LIBCPP_VERSION)
#include "../libcxx/failures.h"
#elif defined(__GLIBCXX__)
#include "../libstdcxx/failures.h"
#elif defined(_MSVC_STL_VERSION)
#include "../msvc/failures.h"
#endif
#endif
