// flags: -Xcompiler -fopenmp --extended-lambda
// Each OpenMP thread launches a kernel, whose lambda was written inside the parallel region.
#include <omp.h>

#include "../check.h"

template <class F>
__global__ void call(F f) {
  f();
}

int main() {
  int got[4] = {}, *out = upload(got, 4);
#pragma omp parallel num_threads(4)
  {
    int thread = omp_get_thread_num();
    call<<<1, 1>>>([=] __device__ { out[thread] = thread + 1; });
  }
  call<<<1, 1>>>([=] __device__ { out[0] += 10; });
  download(got, out, 4);
  EXPECT(got[0] == 11 && got[1] == 2 && got[2] == 3 && got[3] == 4);
}
