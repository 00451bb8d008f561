// flags:
// wmma reads and writes tiles in global memory, in shared memory, and in whichever of them a pointer names.
#include <mma.h>

#include "../check.h"

using namespace nvcuda;

constexpr int side = 16, area = side * side;

struct Matrices {
  const half* left;
  float* product;
};

__global__ void multiply(Matrices given, const half* right, bool fromShared) {
  __shared__ __align__(32) half tile[area];
  __shared__ __align__(32) float sums[area];
  for (int i = threadIdx.x; i < area; i += warpSize) tile[i] = right[i] + right[i];
  __syncwarp();
  wmma::fragment<wmma::matrix_a, side, side, side, half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, side, side, side, half, wmma::row_major> b;
  wmma::fragment<wmma::accumulator, side, side, side, float> c;
  wmma::fill_fragment(c, 0);
  wmma::load_matrix_sync(a, given.left, side);
  wmma::load_matrix_sync(b, tile, side);
  wmma::mma_sync(c, a, b, c);
  wmma::store_matrix_sync(sums, c, side, wmma::mem_row_major);
  __syncwarp();
  wmma::load_matrix_sync(c, sums, side, wmma::mem_row_major);
  wmma::load_matrix_sync(b, fromShared ? tile : right, side);
  wmma::mma_sync(c, a, b, c);
  wmma::store_matrix_sync(given.product, c, side, wmma::mem_row_major);
}

int main() {
  half left[area], right[area];
  float product[area] = {};
  for (int i = 0; i < area; i++) left[i] = i % 7, right[i] = i % 5;
  const Matrices given{upload(left, area), upload(product, area)};
  for (const bool fromShared : {false, true}) {
    multiply<<<1, 32>>>(given, upload(right, area), fromShared);
    download(product, given.product, area);
    for (int i = 0; i < area; i++) {
      int sum = 0;
      for (int k = 0; k < side; k++) sum += (i / side * side + k) % 7 * ((k * side + i % side) % 5);
      EXPECT(product[i] == sum * (fromShared ? 4 : 3));
    }
  }
}
