// flags: -Xcompiler -Wno-wide-printf
// Vectors, _Complex division and printf take the wide types.
#include <cstring>
#include <unistd.h>
#include "../check.h"

typedef __float128 Quads __attribute__((vector_size(32)));

__host__ __device__ void compute(Quads *v, _Complex long double *z) {
  v[2] = v[0] * v[1] + v[0] / 3;
  z[2] = z[0] / z[1];
}
__global__ void kernel(Quads *v, _Complex long double *z) {
  compute(v, z);
  printf("%d %.3Lf %d\n", 1, __real__ z[0], 2);
}

int main() {
  Quads want[3] = {{0.1Q, 0.2Q}, {0.3Q, -0.7Q}}, got[3], *dv = upload(want, 3);
  _Complex long double z[3] = {{0.125L, 0.3L}, {0.7L, -0.9L}}, w[3], *dz = upload(z, 3);
  FILE *printed = std::tmpfile();
  EXPECT(dup2(fileno(printed), STDOUT_FILENO) >= 0);
  kernel<<<1, 1>>>(dv, dz);
  download(got, dv, 3);
  download(w, dz, 3);
  compute(want, z);
  EXPECT(got[2][0] == want[2][0] && got[2][1] == want[2][1] && w[2] == z[2]);

  char line[32] = "";
  EXPECT(cudaDeviceSynchronize() == cudaSuccess && std::fflush(stdout) == 0);
  std::rewind(printed);
  EXPECT(std::fgets(line, sizeof line, printed) && std::strcmp(line, "1 0.125 2\n") == 0);
}
