// flags: -rdc=true --extended-lambda
// Device-side launches: of a template with a lambda, of a static kernel, recursive, with shared memory,
// with over-aligned and empty arguments, and into a stream of the kernel's own and the tail stream.
#include "../check.h"

struct Empty {};
struct alignas(16) Pair {
  char tag;
  double value;
};

template <class F>
__global__ void call(F f) {
  f();
}

static __global__ void arguments(char a, Empty, Pair pair, short b, float4 v, bool flag, int* out) {
  *out = a == 1 && pair.tag == 2 && pair.value == 3 && b == 4 && v.w == 8 && flag;
}

__global__ void descend(int depth, int* out) {
  atomicAdd(out, 1);
  if (depth > 1) descend<<<1, 1>>>(depth - 1, out);
}

__global__ void reverse(int* out) {
  extern __shared__ int cells[];
  cells[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0 && blockIdx.y == 1) *out = cells[blockDim.x - 1];
}

__global__ void sum(int* out) { out[4] = out[0] + out[1] + out[2] + out[3]; }

__global__ void parent(int* out) {
  call<<<1, 1>>>([=] { out[0] = 100; });
  arguments<<<1, 1>>>(1, {}, {2, 3}, 4, {5, 6, 7, 8}, true, out + 1);
  descend<<<1, 1, 0, cudaStreamFireAndForget>>>(5, out + 2);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  reverse<<<dim3(1, 2), 32, 32 * sizeof(int), stream>>>(out + 3);
  cudaStreamDestroy(stream);
  for (int i = 0; i < 3; ++i) descend<<<1, 2048>>>(1, out + 2);
  if (cudaGetLastError() == cudaSuccess) out[1] = -1000;  // that block is too large
  sum<<<1, 1, 0, cudaStreamTailLaunch>>>(out);
}

int main() {
  int got[5] = {}, *out = upload(got, 5);
  parent<<<1, 1>>>(out);
  download(got, out, 5);
  EXPECT(got[0] == 100);
  EXPECT(got[1] == 1);
  EXPECT(got[2] == 5);
  EXPECT(got[3] == 31);
  EXPECT(got[4] == 137);
}
