// Gives back to the program what borrow_names.h put aside.
#pragma clang system_header

#define __WARPCC_RETURN(name) __WARPCC_PRAGMA(pop_macro(#name))
__WARPCC_BORROWED_WORDS(__WARPCC_RETURN)
__WARPCC_BORROWED_MACROS(__WARPCC_RETURN)
#undef __WARPCC_RETURN
#undef __WARPCC_PRAGMA
#undef __WARPCC_BORROWED_MACROS
#undef __WARPCC_BORROWED_WORDS
