// flags: -G
#include "bool_bytes.h"
