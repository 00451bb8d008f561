#pragma once
#include_next <stdlib.h>
extern "C++" {
long abs(long) throw();
long long abs(long long) throw();
}
