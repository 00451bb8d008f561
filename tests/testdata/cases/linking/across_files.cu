// flags: -rdc=true across_files.part.cu
// Functions, variables, virtual calls and kernels of another file, from the host and from a kernel.
#include "../check.h"
#include "across_files.h"

static __device__ int own = 10;

__device__ int Cube::corners() const { return 8; }

struct Labelled : Counted {
  __device__ virtual int label() const;
};
__device__ int Labelled::label() const { return weight() + 1; }

__device__ int label_and_count() {
  int count = 0;
  {
    Labelled labelled, *volatile hidden = &labelled;
    labelled.tally.count = &count;
    count = 10 * hidden->label();
    int others = 0;
    Counted counted, *volatile base = &counted;
    counted.tally.count = &others;
    if (base->tare() != 3 || base->weight() != 7) return 0;
  }
  return count;
}

__global__ void use(int* out) {
  Small small = grow({'a', 100}, -3, true);
  out[0] = small.tag == 'a' && small.count == 94;
  Large large = scale({{1, 2, 3, 4, 5}, {6, 7, 8, 9}, false}, 2);
  out[1] = large.weights[0] == 1 && large.weights[4] == 10 && large.corner.w == 18 && large.flag;
  float3 turned = cross_axes({1, 2, 3}, 60000, -4);
  out[2] = turned.x == 3 && turned.y == 60001 && turned.z == -2;
  void* place[2];
  Cube cube, *volatile hidden = &cube;
  out[3] = make_triangle(place)->sides() == 3 && hidden->sides() == 12 && hidden->corners() == 8;
  out[3] &= label_and_count() == 82;
  out[4] = chosen(table[3]) == 120 && counter++ == 5;
  out[5] = in_both(own++) == 11 && other_private() == 21;
  child<<<1, 1>>>(out + 6, 3, -2.0);
}

static __global__ void bump() { own += 1000; }

int main() {
  int got[9] = {}, *out = upload(got, 9), value = 40;
  EXPECT(cudaMemcpyToSymbol(table, &value, sizeof value, 3 * sizeof value) == cudaSuccess);
  use<<<1, 1>>>(out);
  child<<<1, 1>>>(out + 7, 5, -4.0);
  store<<<1, 1>>>(out + 8, 1);
  bump<<<1, 1>>>();
  download(got, out, 9);
  for (int i = 0; i < 9; ++i)
    if (got[i] != 1) return std::printf("check %d gave %d\n", i, got[i]), 1;
  EXPECT(cudaMemcpyFromSymbol(&value, counter, sizeof value) == cudaSuccess && value == 6);
  EXPECT(cudaMemcpyFromSymbol(&value, own, sizeof value) == cudaSuccess && value == 1011);
  EXPECT(read_other_private() == 121);
}
