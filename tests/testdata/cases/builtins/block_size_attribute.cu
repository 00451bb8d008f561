// flags:
// With __block_size__ a launch counts clusters, and with an empty __cluster_dims__ it gives their size.
#include "../check.h"

__global__ void __block_size__((8, 2, 1), (2, 1, 1)) fixed(unsigned* out) { atomicAdd(out, __clusterSizeInBlocks()); }
__global__ void __cluster_dims__() chosen(unsigned* out) { atomicAdd(out, __clusterSizeInBlocks()); }

int main() {
  unsigned got[2] = {}, *out = upload(got, 2);
  fixed<<<3>>>(out);
  cudaLaunchAttribute size = {cudaLaunchAttributeClusterDimension};
  size.val.clusterDim = {4, 1, 1};
  cudaLaunchConfig_t launch = {4, 1, 0, nullptr, &size, 1};
  EXPECT(cudaLaunchKernelEx(&launch, chosen, out + 1) == cudaSuccess);
  download(got, out, 2);
  EXPECT(got[0] == 3 * 2 * 16 * 2 && got[1] == 16);
}
