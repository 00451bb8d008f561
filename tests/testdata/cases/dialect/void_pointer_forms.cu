// flags:
// Each operator on a void pointer counts bytes, and a template's other types keep their own steps.
#include "../check.h"

template <class T>
__host__ __device__ T* third(T* start) { return start + 1 + 1; }

__global__ void kernel(int* out, const void* start) {
  const void* end = 12 + start;
  end -= 2 * 2;
  end += 1;
  *out = (end - start) * 100 + ((char*)third((void*)out) - (char*)out) * 10 + (third(out) - out);
}

int main() {
  int got = 0, *out = upload(&got, 1);
  kernel<<<1, 1>>>(out, out);
  download(&got, out, 1);
  EXPECT(got == 922);
}
