// flags:
// What a thread stores through a __restrict__ pointer reaches the others at the next barrier.
#include "../check.h"

__device__ int passOn(int *__restrict__ cells, int value) {
  cells[threadIdx.x + 1] = value;
  __syncthreads();
  const int received = cells[threadIdx.x];
  __syncthreads();
  cells[threadIdx.x + 1] = -1;
  return received;
}

__global__ void shift(int *out) {
  extern __shared__ int cells[];
  cells[threadIdx.x] = 0;
  __syncthreads();
  out[threadIdx.x] = passOn(cells, threadIdx.x + 100);
}

__global__ void sum(int *__restrict__ cells) {
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) cells[threadIdx.x] += cells[threadIdx.x + half];
    __syncthreads();
  }
}

int main() {
  constexpr int threads = 64;
  int values[threads];
  for (int i = 0; i < threads; i++) values[i] = i;
  int *cells = upload(values, threads), *out = upload(values, threads);
  sum<<<1, threads>>>(cells);
  download(values, cells, 1);
  EXPECT(values[0] == threads * (threads - 1) / 2);
  shift<<<1, threads, (threads + 1) * sizeof(int)>>>(out);
  download(values, out, threads);
  for (int i = 1; i < threads; i++) EXPECT(values[i] == i + 99);
}
