// Tables that const_tables.part.cu defines.
#pragma once

using Step = int (*)(int);

extern __device__ const int primes[];
extern __device__ Step const steps[];
extern __device__ const int answer;

inline __device__ const int squares[] = {0, 1, 4, 9};
