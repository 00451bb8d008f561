#include "check.h"

struct Root {
  int root = 1;
  __host__ __device__ virtual int get() const { return root; }
};
struct Data {
  int data = 2;
};
struct Left : virtual Data {
  int left = 3;
};
struct Right : virtual Data {
  int right = 4;
};
struct Diamond : Left, Right {};
struct Override : virtual Root {
  __host__ __device__ int get() const override { return 5; }
};
struct Extended : Root, Right {};

// Its members come before its pointer to a table.
struct Misfit : Data, virtual Root {};

__device__ __noinline__ int sum(const Left& left, const Right& right) { return left.data + left.left + right.data + right.right; }
__device__ __noinline__ int ask(const Root& root) { return root.get(); }

__device__ int result;
__global__ void kernel() {
  const Diamond diamond;
  const Extended extended;
  result = sum(diamond, diamond) * 1000 + ask(Override()) * 100 + ask(extended) * 10 + extended.data;
#ifdef MISFIT
  struct Misfit {};
  {
    struct Misfit : Data, virtual Root {};  // its symbol has a number
    result = Misfit().data;
  }
#endif
}

#ifdef MEMBERS
__constant__ int Data::*members[2];
#endif

int main() {
  kernel<<<1, 1>>>();
  CHECK(read_symbol(result) == 11512 && Misfit().data == 2);
}
