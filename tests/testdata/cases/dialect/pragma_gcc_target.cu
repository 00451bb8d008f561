// flags:
// Host code turns on SSE4.1 with #pragma GCC target.
#include "../check.h"

#pragma GCC push_options
#pragma GCC target("sse4.1")
#include <smmintrin.h>
int product(int a, int b) { return _mm_cvtsi128_si32(_mm_mullo_epi32(_mm_set1_epi32(a), _mm_set1_epi32(b))); }
#pragma GCC pop_options

__global__ void kernel(int *out, int x) { *out = x; }

int main() {
  int got = 0, *out = upload(&got, 1);
  kernel<<<1, 1>>>(out, product(6, 7));
  download(&got, out, 1);
  EXPECT(got == 42);
}
