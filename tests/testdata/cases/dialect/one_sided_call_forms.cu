// flags: -Werror all-warnings
// Calls to the other side on branches that are not taken at run time.
#include "../check.h"
#include <string>
#include <vector>

#define UNCHECKED _Pragma("nv_exec_check_disable")

int elsewhere(int x) { return x + 100; }
struct OnHost {
  OnHost() : text("host") {}
  ~OnHost() { std::puts("gone"); }
  int operator()(int x) const { return x + int(text.size()); }
  std::string text;
};
struct OnDevice {
  __device__ int operator()(int x) const { return x + threadIdx.x + 1; }
};

UNCHECKED
template <class F> __host__ __device__ int callIf(bool wanted, int x) { return wanted ? F()(x) : x; }

#pragma hd_warning_disable
template <class T> __host__ __device__ T grown(T x) {
  if (x < 0) {
    std::vector<T> many(3, x);
    std::puts("negative");
    return many.back();
  }
  return x + 1;
}

#pragma nv_exec_check_disable
__host__ __device__ int plain(int x) { return x > 50 ? elsewhere(x) : x; }

#pragma nv_exec_check_disable
template <class T> constexpr T throughLambda(T x) { return [x] { return x > 50 ? elsewhere(x) : x; }(); }

#pragma nv_diag_suppress 20011, 20014
inline __host__ __device__ int suppressed(int x) { return x > 50 ? elsewhere(x) : x; }
#pragma nv_diag_default 20011, 20014

__global__ void kernel(int *out, bool never, int one) {
  out[0] = callIf<OnHost>(never, one);
  out[1] = callIf<OnDevice>(!never, one);
  out[2] = grown(2 * one);
  out[3] = plain(throughLambda(4 * one));
  out[4] = suppressed(5 * one);
}

int main(int count, char **) {
  int got[5] = {};
  int *out = upload(got, 5);
  kernel<<<1, 1>>>(out, false, 1);
  download(got, out, 5);
  for (int i = 0; i < 5; ++i)
    EXPECT(got[i] == i + 1);
  EXPECT(callIf<OnHost>(true, 1) == 5 && callIf<OnDevice>(count > 9, 1) == 1 && plain(60) == 160 && grown(-1) == -1);
}
