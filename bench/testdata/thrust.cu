#include <iostream>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>

struct Square {
  __host__ __device__ float operator()(float x) const { return x * x; }
};

int main() {
  thrust::device_vector<float> x(1 << 20), squares(x.size());
  thrust::sequence(x.begin(), x.end());
  thrust::transform(x.begin(), x.end(), squares.begin(), Square{});
  std::cout << thrust::reduce(squares.begin(), squares.end()) << '\n';
}
