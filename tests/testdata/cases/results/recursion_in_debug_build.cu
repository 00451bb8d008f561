// flags: -G -w
// A recursion that fits the default stack with nvcc fits it, also through a virtual function.
#include "../check.h"

__device__ int sumTo(const int *values, int n) { return n == 0 ? 0 : values[n - 1] + sumTo(values, n - 1); }

struct Node {
  __device__ virtual int depth(int n) const {
    const int below = n - 1, twice = 2 * below, thrice = twice + below;
    return n == 0 ? 0 : next->depth(thrice - twice) + 1;
  }
  const Node *next;
};

__global__ void kernel(int *values, int n) {
  Node ring;
  ring.next = &ring;
  values[0] = sumTo(values, n);
  values[1] = ring.next->depth(n / 2);
}

int main() {
  int got[36];
  for (int &value : got) value = 1;
  int *values = upload(got, 36);
  kernel<<<1, 1>>>(values, 36);
  download(got, values, 2);
  EXPECT(got[0] == 36 && got[1] == 18);
}
