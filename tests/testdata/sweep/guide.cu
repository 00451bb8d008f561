// What the programming guide offers beyond plain functions: keywords, templates and mixed overloads.
// It is only compiled, by nvcc and by warpcc.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>
#include <device_launch_parameters.h>
#include <math_constants.h>

#include <cuda/annotated_ptr>
#include <nvfunctional>

namespace cg = cooperative_groups;

#define YIELDS(T, ...)                                       \
  {                                                          \
    static_assert(std::is_same_v<decltype(__VA_ARGS__), T>); \
    *out++ = __VA_ARGS__;                                    \
  }

__host__ __device__ void mixedOverloads(double* out, float f, double d, int i, long l) {
  YIELDS(double, pow(f, i)) YIELDS(double, pow(i, i)) YIELDS(double, pow(f, d)) YIELDS(double, std::pow(d, l));
  YIELDS(double, sqrt(i)) YIELDS(double, std::exp(l)) YIELDS(double, atan2(f, i)) YIELDS(double, fmod(i, f));
  YIELDS(double, fmax(f, d))
  YIELDS(double, std::fmin(f, i)) YIELDS(double, copysign(f, d)) YIELDS(double, fma(f, d, i));
  YIELDS(double, ldexp(i, i)) YIELDS(double, scalbn(i, i)) YIELDS(double, hypot(f, i)) YIELDS(double, log2(i));
  YIELDS(float, round(f)) YIELDS(float, std::erf(f)) YIELDS(float, std::fma(f, f, f)) YIELDS(float, abs(f));
  YIELDS(float, rsqrt(f)) YIELDS(float, exp10(f)) YIELDS(float, std::nextafter(f, f)) YIELDS(float, scalbln(f, l));
  YIELDS(long, abs(l)) YIELDS(long, std::lround(f)) YIELDS(int, abs(short(i))) YIELDS(int, std::ilogb(f));
  YIELDS(int, min(short(i), char(i)))
  YIELDS(unsigned, max(i, 1u)) YIELDS(unsigned long, min(l, sizeof l)) YIELDS(double, max(f, d));
  YIELDS(bool, std::isnan(f))
  YIELDS(bool, isinf(f)) YIELDS(bool, isfinite(d)) YIELDS(bool, signbit(d)) YIELDS(bool, std::isnan(i));
  YIELDS(clock_t, clock());
}

__global__ void overloads(double* out, float f, double d, int i, long l) { mixedOverloads(out, f, d, i, l); }

__global__ void hints(int* p, int n) {
  __builtin_assume(n > 0);
  __builtin_assume(__isGlobal(p));
  p = (int*)__builtin_assume_aligned(p, 32, 8);
  if (__builtin_expect(n == 1, 0)) __builtin_unreachable();
  int* stack = (int*)alloca(n);
  stack[n / 8] = __builtin_popcount(n) + __builtin_clz(n);
  *p = stack[*p] + __builtin_isnan(__builtin_nanf("")) + (CUDART_INF_F > __builtin_huge_val());
  __prof_trigger(3);
  cudaGridDependencySynchronize();
  cudaTriggerProgrammaticLaunchCompletion();
}

__device__ __noinline__ int notInlined(int x) { return x + warpSize; }
__device__ __inline_hint__ __nv_pure__ int hinted(int x) { return x; }
__device__ __constant__ int table[2] = {1, 2};

__global__ void __launch_bounds__(0) unbounded(int* p) {
  const int& lanes = warpSize;
  const uint3 index = threadIdx;
  dim3 asSize = blockIdx;
  uint3 asIndex = gridDim;
  *p = notInlined(hinted(table[*p])) + std::integral_constant<size_t, sizeof(blockDim)>::value + lanes + index.x +
       asSize.y + asIndex.z;
}

__global__ void groups(int* p) {
  __shared__ int staged[128];
  auto block = cg::this_thread_block();
  auto tile = cg::tiled_partition<16>(block);
  cg::memcpy_async(block, staged, p, sizeof staged);
  cg::wait(block);
  *p = cg::reduce(tile, staged[*p], cg::plus<int>()) + cg::inclusive_scan(tile, *p) + tile.match_any(*p);
  *p += cg::labeled_partition(cg::coalesced_threads(), *p).size() + cg::tiled_partition<64>(block).shfl(*p, 1);
  cg::this_grid().sync();
  cg::this_cluster().barrier_wait(cg::this_cluster().barrier_arrive());
}

__global__ void asynchronous(int4* p) {
  __shared__ int4 staged;
  __shared__ __mbarrier_t barrier;
  __mbarrier_init(&barrier, 1);
  __pipeline_memcpy_async(&staged, p, sizeof staged);
  __pipeline_commit();
  __pipeline_arrive_on(&barrier);
  __pipeline_wait_prior(0);
  p->x = __mbarrier_test_wait(&barrier, __mbarrier_arrive(&barrier)) + staged.y;
  *cuda::associate_access_property(p, cuda::access_property::persisting{}) = staged;
}

__global__ void wrapped(int* p) {
  nvstd::function<int(int)> function = [p](int x) { return x + *p; };
  *p = function(1);
}

template <class T>
__global__ void scopedAtomics(T* p, T value) {
  __nv_atomic_add(p, value, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_CLUSTER);
  p[1] = __nv_atomic_fetch_sub(p, value, __NV_ATOMIC_CONSUME);
  __nv_atomic_store(p, &value, __NV_ATOMIC_SEQ_CST);
  __nv_atomic_exchange(p, &value, p + 2, __NV_ATOMIC_ACQ_REL);
  if constexpr (std::is_integral_v<T>) {
    __nv_atomic_max(p, __nv_atomic_fetch_min(p, value, __NV_ATOMIC_RELAXED), __NV_ATOMIC_SEQ_CST,
                    __NV_THREAD_SCOPE_THREAD);
    __nv_atomic_xor(p, value, __NV_ATOMIC_RELAXED);
    p[3] = __nv_atomic_fetch_and(p, value, __NV_ATOMIC_RELAXED) + __nv_atomic_fetch_or(p, value, __NV_ATOMIC_RELAXED);
  }
}
void* instances[] = {(void*)scopedAtomics<int>, (void*)scopedAtomics<unsigned>, (void*)scopedAtomics<unsigned long>,
                     (void*)scopedAtomics<float>, (void*)scopedAtomics<double>};

__global__ void wideAtomics(__int128* p) { p[1] = atomicCAS_system(p, p[2], atomicExch_block(p, p[3])); }

void lambdas() {
  auto named = [] __device__(int x) -> int { return x; };
  auto deduced = [] __device__(int x) { return x; };
  auto plain = [](int x) { return x; };
  static_assert(__nv_is_extended_device_lambda_with_preserved_return_type(decltype(named)));
  static_assert(!__nv_is_extended_device_lambda_with_preserved_return_type(decltype(deduced)));
  static_assert(!__nv_is_extended_host_device_lambda_closure_type(decltype(plain)));
  static_assert(!__nv_is_extended_device_lambda_closure_type(int));
}
