// flags: template_kernel_per_file.part.cu -static-global-template-stub=true
// Without -rdc each file launches its own instance of a kernel template, which sees that file's variables.
#include "../check.h"

static __device__ int secret = 1;
template <class T>
__global__ void reveal(T* out) {
  *out = secret;
}

void reveal_other(int* out);

int main() {
  int got[2] = {}, *out = upload(got, 2);
  reveal<<<1, 1>>>(out);
  reveal_other(out + 1);
  download(got, out, 2);
  EXPECT(got[0] == 1 && got[1] == 2);
}
