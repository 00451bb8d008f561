// flags: -w
// A const variable has the value that its initializer would have at run time, where C++ leaves that open.
#include "../check.h"

template <int Lanes>
__global__ void kernel(unsigned* out, float large) {
  const unsigned mask = (1u << Lanes) - 1;
  const unsigned char folded = 300.f, computed = large;
  out[0] = mask, out[1] = folded, out[2] = computed;
}

int main() {
  unsigned got[3] = {}, *out = upload(got, 3);
  kernel<32><<<1, 1>>>(out, 300.f);
  download(got, out, 3);
  EXPECT(got[0] == ~0u && got[1] == got[2]);
}
