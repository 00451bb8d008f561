// flags:
// Unsigned atomics compare as unsigned in every scope, vector atomics happen even if their result is
// unused, and the __nv_atomic builtins serve every size.
#include "../check.h"

struct alignas(16) Wide {
  long long low, high;
};
struct Cells {
  float4 four;
  Wide wide;
  unsigned block, system, lock, guarded;
  long signedLong;
  double largest;
  float sum;
  short small;
};

__global__ void kernel(Cells* c) {
  const int lane = threadIdx.x;
  atomicMax_block(&c->block, 0x7ffffff0u + lane);
  atomicMax_system(&c->system, 0x7ffffff0u + lane);
  atomicAdd(&c->four, make_float4(1, 2, 3, 4));
  __nv_atomic_min(&c->signedLong, -lane, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_fetch_max(&c->largest, lane * 0.5, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_sub(&c->sum, 1.f, __NV_ATOMIC_SEQ_CST);

  while (__nv_atomic_exchange_n(&c->lock, 1u, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE)) {
  }
  ++c->guarded;
  __nv_atomic_store_n(&c->lock, 0u, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);

  short seen = __nv_atomic_load_n(&c->small, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_CLUSTER);
  while (!__nv_atomic_compare_exchange_n(&c->small, &seen, short(seen - 1), true, __NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED)) {
  }
  Wide old, next;
  __nv_atomic_load(&c->wide, &old, __NV_ATOMIC_ACQUIRE);
  do next = {old.low + 1, old.high + 2};
  while (!__nv_atomic_compare_exchange(&c->wide, &old, &next, false, __NV_ATOMIC_SEQ_CST, __NV_ATOMIC_RELAXED));
}

int main() {
  Cells c = {}, *onDevice = upload(&c, 1);
  kernel<<<1, 32>>>(onDevice);
  download(&c, onDevice, 1);
  EXPECT(c.block == 0x8000000fu && c.system == 0x8000000fu && c.four.w == 128);
  EXPECT(c.signedLong == -31 && c.largest == 15.5 && c.sum == -32 && c.guarded == 32);
  EXPECT(c.small == -32 && c.wide.low == 32 && c.wide.high == 64);
}
