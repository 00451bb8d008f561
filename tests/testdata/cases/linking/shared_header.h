// Definitions that two files with relocatable device code both contain.
#pragma once

inline __device__ int inline_total = 0;
template <class T>
__device__ T template_total;
static __constant__ int own_step = 1;
extern __shared__ int scratch[];

inline __device__ int& function_total() {
  static int total;
  return total;
}

template <int N>
__global__ void add() {
  __shared__ int staged;
  staged = N;
  inline_total += staged;
  template_total<int> += N;
  function_total() += N;
}

__device__ int read_scratch();
void add_from_other_file();
