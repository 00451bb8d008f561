// Runs a grid on the host, one block at a time.
#pragma once

#include <pthread.h>
#include <stdlib.h>

#include "launch.h"

#define __host__
#define __device__
#define __global__
#define __constant__
#define __managed__
#define __maxnreg__(count)
#define __launch_bounds__(threads)
#define __shared__ static
#define __noinline__
#define __forceinline__ inline
#define LAUNCH(kernel, l) kernel
#define LAUNCH_CHILD(kernel, stream) kernel

namespace reference {
using uint3 = Extent;
using dim3 = Extent;

constexpr u32 maxBlock = 64, warpWidth = 32;

static thread_local uint3 threadIdx;
static uint3 blockIdx;
static dim3 blockDim, gridDim;
static pthread_barrier_t barrier;

static void __syncthreads() { pthread_barrier_wait(&barrier); }

// What each thread of a block gave. Generated kernels exchange values only where all their threads do.
struct Gathered {
  u64 of[maxBlock];
};

static Gathered gather(u64 mine) {
  static Gathered shared;
  shared.of[threadIdx.x] = mine;
  __syncthreads();
  const Gathered all = shared;
  __syncthreads();
  return all;
}

static u32 sizeOf(Extent extent) { return extent.x * extent.y * extent.z; }
static uint3 placeIn(Extent extent, u32 n) { return {n % extent.x, n / extent.x % extent.y, n / extent.x / extent.y}; }

struct Thread {
  Launcher launcher;
  const Launch* launch;
  u32 number;
  pthread_t handle;

  static void* run(void* opaque) {
    const Thread& thread = *(Thread*)opaque;
    threadIdx = placeIn(blockDim, thread.number);
    thread.launcher(*thread.launch);
    return nullptr;
  }
};

enum class Order { Forwards, Backwards };

static void runGrid(Launcher launcher, const Launch& launch, bool cooperative, Order order) {
  const auto inOrder = [&](u32 n, u32 count) { return order == Order::Forwards ? n : count - 1 - n; };
  gridDim = launch.shape.grid;
  blockDim = launch.shape.block;
  const u32 blocks = sizeOf(gridDim), size = sizeOf(blockDim);
  pthread_barrier_init(&barrier, nullptr, size);
  for (u32 block = 0; block < blocks; ++block) {
    blockIdx = placeIn(gridDim, inOrder(block, blocks));
    Thread threads[maxBlock];
    for (u32 n = 0; n < size; ++n) {
      threads[n] = {launcher, &launch, inOrder(n, size)};
      if (!cooperative)
        Thread::run(&threads[n]);
      else if (pthread_create(&threads[n].handle, nullptr, Thread::run, &threads[n]) != 0)
        abort();
    }
    for (u32 n = 0; cooperative && n < size; ++n) pthread_join(threads[n].handle, nullptr);
  }
  pthread_barrier_destroy(&barrier);
}
}  // namespace reference
