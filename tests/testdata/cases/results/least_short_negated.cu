// flags:
// The least short is its own negation and its own magnitude. Only a GPU shows a fault here, since it is ptxas's.
#include "../check.h"

__global__ void kernel(int* out, short x, short y) {
  out[0] = (short)-x;
  out[1] = (short)(y < 0 ? -y : y);
}

int main() {
  int got[2] = {}, *out = upload(got, 2);
  kernel<<<1, 1>>>(out, -32768, -32768);
  download(got, out, 2);
  EXPECT(got[0] == -32768 && got[1] == -32768);
}
