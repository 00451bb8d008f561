#include "const_tables.h"

static __device__ int twice(int x) { return 2 * x; }
static __device__ int squared(int x) { return squares[x]; }

__device__ const int primes[] = {2, 3, 5, 7};
__device__ Step const steps[] = {twice, squared};
__device__ const int answer = 42;
