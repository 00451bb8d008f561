#pragma once
#define _UCRT
#define __CRT__NO_INLINE
#define __USE_MINGW_ANSI_STDIO 0
#include_next <_mingw.h>
// MinGW defines these away for any compiler that is not GCC.
#undef __attribute__
#undef __restrict__
// It then puts __declspec where only an attribute may stand.
#undef __MINGW_ATTRIB_NORETURN
#undef __MINGW_ATTRIB_DEPRECATED
#undef __MINGW_NOTHROW
#define __MINGW_ATTRIB_NORETURN __attribute__((noreturn))
#define __MINGW_ATTRIB_DEPRECATED
#define __MINGW_NOTHROW
