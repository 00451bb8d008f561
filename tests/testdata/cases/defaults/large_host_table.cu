// flags:
// The host's constants take no constant memory, unless device code reads them.
#include "../check.h"

extern const int table[];
const int table[30000] = {1, 2, 3};
namespace n {
extern const double other[30000] = {4};
}
struct Holder {
  static const float member[30000];
};
const float Holder::member[30000] = {5};

extern const int factor = 6;

__global__ void scale(int* x) { *x *= factor; }

int main(int count, char**) {
  int x = table[count] + n::other[count - 1] + Holder::member[count - 1];
  int* d = upload(&x, 1);
  scale<<<1, 1>>>(d);
  download(&x, d, 1);
  EXPECT(x == 66);
}
