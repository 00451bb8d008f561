// flags:
// Thrust sorts, scans and reduces the wide types.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include "../check.h"

template <class T> void check() {
  const int n = 5000;
  const T unit = 0x1p-38L + 0x1p0L;  // the sums are exact in any order, but not in double
  thrust::host_vector<T> values(n);
  for (int i = 0; i < n; ++i) values[i] = unit * (i * 7919 % n - 100);
  thrust::device_vector<T> device = values;
  thrust::sort(device.begin(), device.end(), thrust::greater<T>());
  values = device;
  for (int i = 0; i < n; ++i) EXPECT(values[i] == unit * (n - 101 - i));
  thrust::sort(device.begin(), device.end());
  EXPECT(thrust::reduce(device.begin(), device.end()) == unit * (n * (n - 1) / 2 - 100 * n));
  thrust::inclusive_scan(device.begin(), device.end(), device.begin());
  values = device;
  for (int i = 0; i < n; ++i) EXPECT(values[i] == unit * (i * (i + 1) / 2 - 100 * (i + 1)));
}

static_assert(cuda::std::numeric_limits<long double>::max() == __LDBL_MAX__);

int main() {
  check<long double>();
  check<__float128>();
}
