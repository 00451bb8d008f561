// Thrust leans on the host's C++ library for its containers, streams and exceptions.
#include <iostream>
#include <vector>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

int main() {
  const std::vector<int> numbers = {5, 12, 25};
  const thrust::device_vector<int> device(numbers.begin(), numbers.end());
  const int sum = thrust::reduce(device.begin(), device.end());
  if (sum != 42) std::cout << "error: the sum is " << sum << ", not 42\n";
  return sum != 42;
}
