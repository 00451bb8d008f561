// flags: -w
// A conversion out of an integer's range clamps, folded or not. A narrower type keeps the low bits of an int.
#include "conversions.h"
