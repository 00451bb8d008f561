// Draws the Mandelbrot set on the GPU, and checks every point against the CPU.
//
//   warpcc examples/mandelbrot.cu -o mandelbrot && ./mandelbrot

#include <cstdio>
#include <cstdlib>

constexpr int kColumns = 78;
constexpr int kRows = 27;
constexpr int kMaxSteps = 200;
constexpr int kExitNoGpu = 77;  // the status that test runners read as "skipped"

// Fixed-point arithmetic gives the same bits on both processors, whatever each fuses.
__host__ __device__ int stepsToEscape(int column, int row) {
  constexpr long long one = 1LL << 28;
  const long long real = 3 * one * column / kColumns - 9 * one / 4;
  const long long imaginary = 9 * one * (row - kRows / 2) / (4 * kRows);
  long long x = 0, y = 0;
  int steps = 0;
  for (; steps < kMaxSteps && x * x + y * y <= 4 * one * one; ++steps) {
    const long long next = (x * x - y * y) / one + real;
    y = 2 * x * y / one + imaginary;
    x = next;
  }
  return steps;
}

__global__ void mandelbrot(int* steps) {
  steps[blockIdx.x * kColumns + threadIdx.x] = stepsToEscape(threadIdx.x, blockIdx.x);
}

static void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "cannot %s: %s\n", action, cudaGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

static char shade(int steps) {
  if (steps == kMaxSteps) return '@';
  return steps < 20 ? "  ..::-=+*"[steps / 2] : '#';
}

int main() {
  cudaDeviceProp gpu;
  if (const cudaError_t status = cudaGetDeviceProperties(&gpu, 0); status != cudaSuccess) {
    std::printf("There is no GPU to run on (%s).\n", cudaGetErrorName(status));
    return kExitNoGpu;
  }

  int steps[kRows][kColumns];
  int* deviceSteps;
  check(cudaMalloc(&deviceSteps, sizeof steps), "allocate memory");
  mandelbrot<<<kRows, kColumns>>>(deviceSteps);
  check(cudaGetLastError(), "launch the kernel");
  check(cudaMemcpy(steps, deviceSteps, sizeof steps, cudaMemcpyDeviceToHost), "read the result");
  check(cudaFree(deviceSteps), "free memory");

  int wrong = 0;
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      wrong += steps[row][column] != stepsToEscape(column, row);
      std::putchar(shade(steps[row][column]));
    }
    std::putchar('\n');
  }
  std::printf("%s: %d of %d points match the CPU.\n", gpu.name, kRows * kColumns - wrong, kRows * kColumns);
  return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
