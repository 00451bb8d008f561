// flags:
// Copies of structures, grid-stride loops, variables chosen by reference and remainders in a nest all give the
// host's results.
#include <climits>
#include <cstring>
#include <vector>

#include "../check.h"

constexpr int threads = 96;

template <class T, int length, int alignment = alignof(T)> struct alignas(alignment) Block {
  T items[length];
};

template <class B> __host__ __device__ void shuffle(B* blocks, B given, int id) {
  constexpr int length = sizeof given.items / sizeof *given.items;
  B* mine = blocks + 4 * id;
  const B first = mine[0];
  mine[0] = mine[1 + id % 2];
  mine[1 + id % 2] = first;
  B zeros = {};
  zeros.items[id % length] = first.items[id * 7 % length];
  given.items[id * 3 % length] += 1;
  mine[2 - id % 2] = id % 3 ? given : zeros;
  __builtin_memset(mine + 3, id, sizeof(B) - 1);
  __builtin_memmove(mine->items + 1, mine->items, (length < 9 ? length - 1 : 8) * sizeof *given.items);
}

template <class B> __global__ void shuffleAll(B* blocks, B given) { shuffle(blocks, given, threadIdx.x); }

template <class B> void checkCopies() {
  std::vector<B> wanted(4 * threads), got(wanted.size());
  int next = 0;
  for (B& block : wanted)
    for (auto& item : block.items) item = next++ % 101;
  const B given = wanted[5];
  B* blocks = upload(wanted.data(), wanted.size());
  shuffleAll<<<1, threads>>>(blocks, given);
  download(got.data(), blocks, got.size());
  for (int id = 0; id < threads; id++) shuffle(wanted.data(), given, id);
  EXPECT(std::memcmp(got.data(), wanted.data(), got.size() * sizeof(B)) == 0);
}

template <class Index> __host__ __device__ unsigned stride(const unsigned* a, Index first, Index end, Index step) {
  unsigned sum = 0, last = 1;
  for (Index i = first; i < end; i += step) sum = sum * 3 + a[i & 255] + last, last = a[(i >> 1) & 255];
  for (Index i = first; i <= end; i += step)
    if (a[i & 255] % 3) sum ^= a[sum & 255];
  Index i = first;
  do {
    sum = sum * 5 + a[i & 255];
    i += step;
  } while (i < end);
  return sum + last + i;
}

template <class T> __host__ __device__ const T& least(const T& a, const T& b, int tie) {
  if (a < b) return a;
  if (b < a) return b;
  return tie % 2 ? a : b;
}

struct Entry {
  float2 point;
  long index;
};

__host__ __device__ inline Entry lesser(const Entry& a, const Entry& b) {
  if (a.point.x < b.point.x) return a;
  if (b.point.x < a.point.x) return b;
  return a.index % 3 ? a : b;
}

__host__ __device__ inline unsigned result(const unsigned* a, unsigned* mine, int id) {
  const int step = a[id] % 5 + 1, huge = (1 << 28) + step;
  unsigned sum = stride<int>(a, id % 7 - 20, id - 25, step) + stride<long long>(a, -id, id, step) +
                 stride<unsigned>(a, id, UINT_MAX - 4 * unsigned(huge), huge + id % 3 * huge) +
                 stride<unsigned>(a, 1, 100, 0x55555555u + step) + stride<int>(a, INT_MIN + id, INT_MAX - huge, huge) +
                 stride<size_t>(a, 40, id, step);
  // Each trip reads what the one before has written.
  for (int i = step; i < 64; i += step) mine[i] = mine[i - step] * 3 + a[i];
  for (int row = 0; row < id % 5; row++)
    for (int i = 0; i < id % 13 + row; i++) sum = sum * 7 + mine[i + row];
  unsigned x = a[id] % 4, y = a[id + 1] % 4, z = a[id + 2] % 4, few[4] = {x, y, z, sum};
  for (int i = 3; i > id % 4; i--) few[i] = few[i - 1];
  for (int i = 0; i < id % 9; i++) x = least(least(x, y, i), z, id) + a[i] % 3, y += x % 2;
  Entry best{{5, 0}, id};
  for (int i = 0; i < id % 17; i++) best = lesser(best, {{float(a[id + i] % 7), float(i * i)}, i});
  return sum + best.index * 101 + unsigned(best.point.y) + x * 11 + few[id % 3 + 1];
}

__global__ void compute(const unsigned* a, unsigned* rows, unsigned* out) {
  out[threadIdx.x] = result(a, rows + 64 * threadIdx.x, threadIdx.x);
}

// Dynamic shared memory is aligned for a float4, whatever comes before it.
__global__ void readWide(float4* out) {
  __shared__ volatile int before;
  extern __shared__ float dynamic[];
  before = 1;
  dynamic[threadIdx.x] = threadIdx.x + before;
  __syncthreads();
  *out = *reinterpret_cast<float4*>(dynamic);
}

int main() {
  checkCopies<Block<char, 7>>();
  checkCopies<Block<char, 200>>();
  checkCopies<Block<short, 33>>();
  checkCopies<Block<float, 4, 16>>();
  checkCopies<Block<float, 45>>();
  checkCopies<Block<double, 101>>();
  checkCopies<Block<int, 100, 16>>();

  static unsigned a[256], rows[64 * threads], out[threads];
  for (unsigned i = 0; i < 256; i++) a[i] = i * 2654435761u >> 7;
  unsigned* results = upload(out, threads);
  compute<<<1, threads>>>(upload(a, 256), upload(rows, 64 * threads), results);
  download(out, results, threads);
  for (int id = 0; id < threads; id++) EXPECT(out[id] == result(a, rows + 64 * id, id));

  float4 wide{}, *onDevice = upload(&wide, 1);
  readWide<<<1, 4, sizeof wide>>>(onDevice);
  download(&wide, onDevice, 1);
  EXPECT(wide.x == 1 && wide.w == 4);
}
