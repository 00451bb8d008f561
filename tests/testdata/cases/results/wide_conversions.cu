// flags:
// The wide types clamp to an integer's range, as double does.
#include <climits>
#include "../compare.h"

template <class T> __global__ void convert(long long *out, T large) {
  out[0] = int(large), out[1] = int(-large), out[2] = unsigned(large), out[3] = unsigned(-large);
  out[4] = (long long)(large * large), out[5] = (unsigned long long)(large * large), out[6] = short(large);
  out[7] = int(T(1e12)), out[8] = int(large / 1e11);
}

template <class T> void check() {
  const long long want[] = {INT_MAX, INT_MIN, UINT_MAX, 0, LLONG_MAX, -1, -1, INT_MAX, 10};
  long long got[9] = {}, *out = upload(got, 9);
  convert<T><<<1, 1>>>(out, 1e12);
  download(got, out, 9);
  expectSame(got, want);
}

int main() { check<double>(), check<long double>(), check<__float128>(); }
