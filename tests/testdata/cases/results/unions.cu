// flags: --expt-relaxed-constexpr
// Every byte of a union survives arguments and results, also one that is padding in another member.
#include "unions.h"
