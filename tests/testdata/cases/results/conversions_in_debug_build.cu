// flags: -w -G
#include "conversions.h"
