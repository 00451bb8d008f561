// flags:
// Loops that step a pointer, switches that become selections, jumps out of scopes and counts of bits all give the
// host's results.
#include "../check.h"

constexpr int size = 64;

__host__ __device__ inline int walk(const int* a, const short* b, int from, int to, int step, int row, int column) {
  int sum = 0;
  for (int i = from; i < to; i++) sum += a[i * row + column];
  for (int i = from; i < to; i++) sum += 3 * a[column - i * row] + b[(i - from) * row];
  for (int i = column, n = 0; n < to - from; i += step, n++) sum ^= a[i];
  for (int i = from; i < to; i++)
    if (i & 1) sum -= b[row * i + column + 1];
  for (unsigned last = 1, i = to + 2; i < 200; last = i, i += to + 3) sum += a[i] * last;
  return sum;
}

__host__ __device__ inline int choose(int key, int x, int y) {
  if (key == 1)
    x += 5;
  else if (key == 2 || key == -3)
    y ^= x;
  switch (key + y % 2) {
    case 0:
      x <<= 1;
      break;
    case 3:
      break;
    case 4:
      y = 7;
      break;
    default:
      y -= x;
  }
  // Only this arm may divide.
  if (key == 1)
    x /= key;
  else if (key == 2)
    x++;
  return x * 31 + y;
}

__host__ __device__ inline int leave(const int* a, int id) {
  int sum = 0;
  for (int i = 0; i < 40; i++) {
    int outer[3] = {a[i], a[i + id], id};
    for (int j = 0; j < id % 11; j++) {
      int inner[2] = {outer[j % 3], j};
      if (inner[id & 1] % 5 == 0) continue;
      if (inner[0] % 7 == 0) break;
      if (inner[0] % 31 == 0) goto next;
      if (inner[0] % 97 == 1) return -sum;
      sum += inner[j & 1];
    }
    if (outer[id % 3] % 53 == 2) break;
    sum ^= i;
  next:;
  }
  return sum;
}

__host__ __device__ inline int count(const int* a, unsigned long long bits) {
  char all = 3;
  for (auto x = bits * 0x0101010101010101; x; x &= x - 1) all++;
  int rounds = 0, sum = 0;
  unsigned low = bits;
  do {
    sum += a[rounds++];
    low &= low - 1;
  } while (low);
#ifdef __CUDA_ARCH__
  const int lowest = __ffs(bits) - 1;
#else
  const int lowest = __builtin_ffs(bits) - 1;
#endif
  return all * 1000 + rounds * 100 + sum + a[lowest];
}

__host__ __device__ inline int result(const int* a, const short* b, int id) {
  const int middle = size * size / 2, from = id % 5 - 2, row = id % 7 * 9 - 27;
  return walk(a + middle, b + middle, from, from + id % 23, -row, row, id - 30) + choose(id % 9 - 4, id, id / 3) +
         leave(a, id) + count(a + middle, id);
}

__global__ void compute(const int* a, const short* b, int* out) { out[threadIdx.x] = result(a, b, threadIdx.x); }

int main() {
  static int a[size * size], out[256];
  static short b[size * size];
  for (int i = 0; i < size * size; i++) a[i] = i * 7919 % 1013, b[i] = i * 31 % 509;
  int* results = upload(out, 256);
  compute<<<1, 256>>>(upload(a, size * size), upload(b, size * size), results);
  download(out, results, 256);
  for (int id = 0; id < 256; id++) EXPECT(out[id] == result(a, b, id));
}
