// What the C++ library and the toolkit must see before they meet. See docs/standard-libraries.md.
#pragma clang system_header

// The toolkit refuses libc++ on x86, for the sake of nvcc's own front end.
#ifndef _ALLOW_UNSUPPORTED_LIBCPP
#define _ALLOW_UNSUPPORTED_LIBCPP
#endif
