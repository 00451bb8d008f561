// flags:
// One array is read as words and as bytes at the same index, and another at two narrow indices 256 bytes apart.
#include <cstring>

#include "../check.h"

typedef unsigned long long Word;

__global__ void strides(const Word* __restrict__ in, Word* out) {
  const int t = threadIdx.x + blockIdx.x * blockDim.x;
  Word *own = out + t * 208, copy[20];
  memcpy(copy, in + t, sizeof copy);
  __builtin_memmove((char*)copy + 1, (char*)copy + 4, 11);
  memcpy(own + 5, copy, 20);
  memcpy(own + 3, (const char*)in + t, 9);
}

__global__ void narrow(const Word* __restrict__ in, Word* out, int at) {
  const unsigned char low = at & 31, high = low + 32;
  *out = in[high] - in[low];
}

int main() {
  Word words[64], got[416] = {}, *out = upload(got, 416);
  for (int i = 0; i < 64; ++i) words[i] = 0x9e3779b97f4a7c15ull * (i + 1);
  const Word* in = upload(words, 64);
  strides<<<1, 2>>>(in, out);
  narrow<<<1, 1>>>(in, out, 3);
  download(got, out, 416);
  EXPECT(!memcmp(got + 211, (char*)words + 1, 9) && got[0] == words[35] - words[3]);
}
