// flags: -rdc=true -G
// A type may have a host's address as its template argument. The GPU's debug information must not ask for it.
#include "../check.h"

int counter;
void reset() {}

template <int* variable, void (*function)()> struct Tagged { int value; };
template <class T> __global__ void copy(T from, int* out) { *out = from.value; }

int main() {
  int got = 0, *out = upload(&got, 1);
  copy<<<1, 1>>>(Tagged<&counter, reset>{7}, out);
  download(&got, out, 1);
  EXPECT(got == 7);
}
