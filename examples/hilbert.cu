// A computation that double gets wrong: solving H x = b for Hilbert's matrix, whose entries are 1 / (i + j + 1).
// Here b is made so that every element of x is 1. Each row that is added costs a digit and a half.
//
//   warpcc -arch=native -run examples/hilbert.cu
#include <cmath>
#include <cstdio>

constexpr int kLargest = 18;

// Gaussian elimination. Returns the largest error in x.
template <class Real>
__device__ double Solve(int n) {
  Real h[kLargest][kLargest], x[kLargest] = {};
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j) x[i] += h[i][j] = Real(1) / (i + j + 1);

  for (int k = 0; k < n; ++k)
    for (int i = k + 1; i < n; ++i) {
      const Real factor = h[i][k] / h[k][k];
      for (int j = k; j < n; ++j) h[i][j] -= factor * h[k][j];
      x[i] -= factor * x[k];
    }

  Real error = 0;
  for (int i = n - 1; i >= 0; --i) {
    for (int j = i + 1; j < n; ++j) x[i] -= h[i][j] * x[j];
    x[i] /= h[i][i];
    error = std::fmax(error, std::fabs(x[i] - 1));
  }
  return error;
}

__global__ void Compare(int n) {
  printf("%4d %12.1e %12.1e %12.1e\n", n, Solve<double>(n), Solve<long double>(n), Solve<__float128>(n));
}

int main() {
  printf("size %12s %12s %12s\n", "double", "long double", "__float128");
  for (int n = 6; n <= kLargest; n += 4) Compare<<<1, 1>>>(n);
  const cudaError_t status = cudaDeviceSynchronize();
  if (status != cudaSuccess) fprintf(stderr, "%s\n", cudaGetErrorString(status));
  return status != cudaSuccess;
}
