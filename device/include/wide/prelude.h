// Functions for long double and __float128, where the host's long double is wider than double.
#pragma clang system_header

#if __LDBL_MANT_DIG__ > __DBL_MANT_DIG__ && __cplusplus >= 201103L
#include "loads.h"
#include "overloads.h"
#include "shuffle.h"
#endif
