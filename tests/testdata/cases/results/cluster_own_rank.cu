// flags:
// map_shared_rank may name the block's own variable, for a store and for a load.
#include <cooperative_groups.h>
#include "../compare.h"

__global__ void __cluster_dims__(2) kernel(int *out, unsigned owner) {
  __shared__ int cell, row[4], remoteOnly;
  auto cluster = cooperative_groups::this_cluster();
  cluster.sync();
  if (cluster.block_rank() == 0) {
    cell = 1;
    *cluster.map_shared_rank(&cell, owner) = 5;
    out[0] = cell;
    row[2] = 6;
    out[1] = cluster.map_shared_rank(row, owner)[2];
    row[2] = 0;
  } else {
    *cluster.map_shared_rank(&remoteOnly, owner) = 7;
  }
  cluster.sync();
  if (cluster.block_rank() == 0) out[2] = remoteOnly;
}

int main() {
  const int want[] = {5, 6, 7};
  int got[3] = {}, *out = upload(got, 3);
  kernel<<<2, 1>>>(out, 0);
  download(got, out, 3);
  expectSame(got, want);
}
