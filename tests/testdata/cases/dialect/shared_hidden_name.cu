// flags:
// A variable that hides a repaired __shared__ object is the one that its name means.
#include <type_traits>
#include "../compare.h"

struct Sum {
  int value = 0;
  __device__ int which() { return 1; }
  __device__ int which() const { return 2; }
};
#define DECLARE(name, first) Sum name{first}

__global__ void kernel(int *out) {
  __shared__ Sum total;
  total.value = 1;
  out[0] = [=] { return total.which(); }();
  {
    Sum part{2}, total{3};
    out[1] = [=] { return part.value + total.value; }();
  }
  {
    DECLARE(total, 7);
    out[2] = [=] { return total.value * 10 + total.which(); }();
    Sum &other = total;
    out[3] = [=](int) { Sum unused, total{4}; return total.value + other.value; }(0);
  }
  for (int total : {6}) out[4] = [=] { return total + std::is_same<decltype(total), int>::value; }();
  out[5] = std::is_same<decltype(total), Sum>::value;
}

int main() {
  const int want[] = {1, 5, 72, 11, 7, 1};
  int got[6] = {}, *out = upload(got, 6);
  kernel<<<1, 1>>>(out);
  download(got, out, 6);
  expectSame(got, want);
}
