#include <corecrt.h>
extern "C" void _wassert(const wchar_t* message, const wchar_t* file, unsigned line);
#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : _wassert(_CRT_WIDE(#condition), _CRT_WIDE(__FILE__), __LINE__))
#endif
