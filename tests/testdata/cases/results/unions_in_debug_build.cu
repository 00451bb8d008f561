// flags: -G --expt-relaxed-constexpr
#include "unions.h"
