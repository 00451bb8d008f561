// flags:
// A mask is written as bytes and read as bool. Any byte but 0 is true, and a copy keeps it.
#include "bool_bytes.h"
