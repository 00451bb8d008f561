// What the C++ library and the toolkit must see before they meet. See docs/standard-libraries.md.
#pragma clang system_header

// Leak detectors define new as a macro, which breaks every "operator new" in the prelude.
#pragma push_macro("new")
#undef new

// The toolkit refuses libc++ on x86, for the sake of nvcc's own front end.
#ifndef _ALLOW_UNSUPPORTED_LIBCPP
#define _ALLOW_UNSUPPORTED_LIBCPP
#endif
