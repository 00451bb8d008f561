// flags: -rdc=true -G shared_header.part.cu
// Inline and template definitions exist once in a linked program, and static ones once in each file.
#include "../check.h"
#include "shared_header.h"

__global__ void collect(int* out) {
  scratch[0] = 7;
  out[0] = inline_total, out[1] = template_total<int>, out[2] = function_total();
  out[3] = read_scratch() + own_step + static_cast<int>(sinf(scratch[0] - 7));
}

int main() {
  int got[4] = {}, *out = upload(got, 4), total = 0;
  add<1><<<1, 1>>>();
  add_from_other_file();
  collect<<<1, 1, sizeof(int)>>>(out);
  download(got, out, 4);
  EXPECT(got[0] == 12);
  EXPECT(got[1] == 12);
  EXPECT(got[2] == 12);
  EXPECT(got[3] == 108);
  EXPECT(cudaMemcpyFromSymbol(&total, template_total<int>, sizeof total) == cudaSuccess && total == 12);
  EXPECT(cudaMemcpyFromSymbol(&total, inline_total, sizeof total) == cudaSuccess && total == 12);
}
