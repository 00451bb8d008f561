// flags:
// One array is read as words and as bytes at the same index, and another at two narrow indices 256 bytes apart.
#include <cstring>

#include "../check.h"

__host__ __device__ void gather(const unsigned long long* __restrict__ words, const int* __restrict__ table, char* out, int at) {
  unsigned long long copy[4];
  memcpy(copy, words + at, sizeof copy);
  __builtin_memmove((char*)copy + 1, (char*)copy + 4, 11);
  memcpy(out, copy, 12);
  memcpy(out + 12, (const char*)words + at, 9);
  const unsigned char low = at & 63, high = low + 64;
  out[21] = table[low] - table[high];
}

__global__ void kernel(const unsigned long long* __restrict__ words, const int* __restrict__ table, char* out, int at) {
  gather(words, table, out, at);
}

int main() {
  unsigned long long words[8];
  int table[128];
  for (int i = 0; i < 128; ++i) table[i] = i, words[i % 8] = 0x9e3779b97f4a7c15ull * i;
  char want[22], got[22] = {}, *out = upload(got, 22);
  gather(words, table, want, 3);
  kernel<<<1, 1>>>(upload(words, 8), upload(table, 128), out, 3);
  download(got, out, 22);
  EXPECT(!memcmp(got, want, 22));
}
