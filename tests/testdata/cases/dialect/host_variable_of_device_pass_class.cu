// flags: -std=c++17
// A class is for the device in a GPU's pass and for the host in the host's, and host variables have it.
#include "../check.h"

#ifdef __CUDA_ARCH__
#define THIS_SIDE __device__
#else
#define THIS_SIDE
#endif

struct Counter {
  int count;
  THIS_SIDE Counter(int start) : count(start) {}
};
THIS_SIDE inline int twice(int number) { return 2 * number; }

struct Spelled {
  int count;
#ifdef __CUDA_ARCH__
  __device__
#endif
  Spelled(int start) : count(start) {}
} spelled(10);

Counter global(20);
int doubled = twice(spelled.count);

__global__ void kernel(int *out) { *out += Counter(twice(1)).count; }

int main() {
  static Counter local(global.count + doubled);
  int got = local.count, *out = upload(&got, 1);
  kernel<<<1, 1>>>(out);
  download(&got, out, 1);
  EXPECT(got == 42);
}
