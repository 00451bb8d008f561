// flags:
// Two asm statements that look alike stay two where they read a clock, memory, the carry or a register of the user's.
// And true is 1 as an operand.
#include "../compare.h"

__device__ unsigned carryOf(unsigned a, unsigned b, unsigned &sum) {
  unsigned carry;
  asm("add.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
  asm("addc.u32 %0, 0, 0;" : "=r"(carry));
  return carry;
}

__device__ unsigned load(const unsigned *from) {
  unsigned value;
  asm("ld.u32 %0, [%1]; // a comment" : "=r"(value) : "l"(from));
  return value;
}

__device__ unsigned ticket(unsigned *counter) {
  unsigned old;
  asm("atom.add.u32 %0, [%1], 1;" : "=r"(old) : "l"(counter));
  return old;
}

template <bool Carry> __device__ unsigned plus(unsigned x) {
  asm("add.u32 %0, %0, %1;" : "+r"(x) : "n"(Carry));
  return x;
}

__global__ void kernel(unsigned *out, unsigned *cells, unsigned large) {
  unsigned start, end, first, second, sum;
  asm("mov.u32 %0, %%clock;" : "=r"(start));
  out[0] = carryOf(large, 1, sum);
  cells[2] = sum;
  out[1] = carryOf(large, large, sum);
  cells[3] = sum;

  first = load(cells);
  cells[0] = first + 5;
  out[2] = load(cells) - first;
  first = ticket(cells + 1);
  out[3] = ticket(cells + 1) - first;

  asm(".reg .u32 mine;");
  asm("mov.u32 mine, 3;");
  asm("mov.u32 %0, mine;" : "=r"(first));
  asm("mov.u32 mine, 4;");
  asm("mov.u32 %0, mine;" : "=r"(second));
  out[4] = first * 10 + second;

  out[5] = plus<true>(10);
  asm("mov.u32 %0, %%clock;" : "=r"(end));
  out[6] = end != start;
}

int main() {
  const unsigned want[] = {0, 1, 5, 1, 34, 11, 1};
  unsigned got[7] = {}, *out = upload(got, 7);
  kernel<<<1, 1>>>(out, upload(got, 4), 0x80000000);
  download(got, out, 7);
  expectSame(got, want);
}
