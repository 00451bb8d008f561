// flags: kernel_from_plain_cpp.part.cpp
// A C++ file that the host compiler builds names a kernel, as it may with nvcc.
#include "../check.h"

namespace ns1 {
__global__ void add(int* out, int x) { *out += x; }
}  // namespace ns1
extern "C" __global__ void negate(int* out) { *out = -*out; }

void launch_both(int* out);

int main() {
  int value = 40, *out = upload(&value, 1);
  launch_both(out);
  download(&value, out, 1);
  EXPECT(value == -42);
}
