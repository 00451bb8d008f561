// flags:
// A default member initializer launches a kernel.
#include "../check.h"

__global__ void kernel(int *out) { *out = 42; }

struct Primed {
  int *where;
  cudaError_t status = (kernel<<<1, 1>>>(where), cudaGetLastError());
};

int main() {
  int got = 0, *out = upload(&got, 1);
  EXPECT(Primed{out}.status == cudaSuccess);
  download(&got, out, 1);
  EXPECT(got == 42);
}
