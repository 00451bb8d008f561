// Launches, and questions about kernels.
#include "runtime.h"

#include <stdlib.h>

struct Shape {
  dim3 grid, block;
  size_t shared;
  dim3 cluster;
  bool cooperative;
};

// A launch's arguments may themselves launch kernels.
static _Thread_local struct Pushed {
  struct Shape shape;
  cudaStream_t stream;
} pushed[64];
static _Thread_local size_t pushed_count;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
  if (pushed_count == sizeof pushed / sizeof *pushed) lacks("room for so many launches in launches' arguments");
  pushed[pushed_count++] = (struct Pushed){{.grid = grid, .block = block, .shared = shared}, stream};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared, cudaStream_t* stream) {
  if (!pushed_count) return outcome(cudaErrorMissingConfiguration);
  const struct Pushed* last = &pushed[--pushed_count];
  *grid = last->shape.grid;
  *block = last->shape.block;
  *shared = last->shape.shared;
  *stream = last->stream;
  return cudaSuccess;
}

static cudaError_t launch(const void* kernel, struct Shape s, void** arguments) {
  if (outcome(cudaSuccess)) return outcome(cudaSuccess);
  uint16_t sizes[1 << 15];  // the arguments have fewer bytes than this
  const struct Message described = exchange(REQUEST("parameters", WORD(kernel)), NULL, 0, sizes);
  if (described.status) return outcome(described.status);
  const size_t count = described.size / sizeof *sizes;
  struct Bytes* pieces = calloc(count + 1, sizeof *pieces);
  for (size_t i = 0; i < count; ++i) pieces[i] = (struct Bytes){arguments[i], sizes[i]};
  const struct Message reply =
      exchange(REQUEST("launch", WORD(kernel), s.grid.x, s.grid.y, s.grid.z, s.block.x, s.block.y, s.block.z,
                       s.cluster.x, s.cluster.y, s.cluster.z, s.shared, s.cooperative),
               pieces, count, NULL);
  free(pieces);
  fail_at_next_synchronisation(reply.words[0]);
  return outcome(reply.status);
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared,
                             cudaStream_t stream) {
  return launch(kernel, (struct Shape){.grid = grid, .block = block, .shared = shared}, arguments);
}

cudaError_t __cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared,
                               cudaStream_t stream) {
  return cudaLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared,
                                        cudaStream_t stream) {
  return launch(kernel, (struct Shape){.grid = grid, .block = block, .shared = shared, .cooperative = true}, arguments);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel, void** arguments) {
  struct Shape shape = {.grid = config->gridDim, .block = config->blockDim, .shared = config->dynamicSmemBytes};
  for (unsigned i = 0; i < config->numAttrs; ++i) {
    const cudaLaunchAttributeValue* value = &config->attrs[i].val;
    if (config->attrs[i].id == cudaLaunchAttributeClusterDimension)
      shape.cluster = (dim3){value->clusterDim.x, value->clusterDim.y, value->clusterDim.z};
    else if (config->attrs[i].id == cudaLaunchAttributeCooperative)
      shape.cooperative = value->cooperative;
  }
  return launch(kernel, shape, arguments);
}

cudaError_t __cudaGetKernel(cudaKernel_t* kernel, const void* stub) {
  *kernel = (cudaKernel_t)stub;
  return cudaSuccess;
}

cudaError_t cudaGetKernel(cudaKernel_t* kernel, const void* stub) { return __cudaGetKernel(kernel, stub); }

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes* attributes, const void* kernel) {
  const struct Message reply = ASK("attributes", WORD(kernel));
  *attributes = (struct cudaFuncAttributes){.numRegs = reply.words[0],
                                            .sharedSizeBytes = reply.words[1],
                                            .localSizeBytes = reply.words[2],
                                            .maxThreadsPerBlock = reply.words[3],
                                            .maxDynamicSharedSizeBytes = reply.words[4],
                                            .ptxVersion = reply.words[5],
                                            .binaryVersion = reply.words[6],
                                            .requiredClusterWidth = reply.words[7],
                                            .requiredClusterHeight = reply.words[8],
                                            .requiredClusterDepth = reply.words[9],
                                            .preferredShmemCarveout = cudaSharedmemCarveoutDefault};
  return outcome(reply.status);
}

cudaError_t cudaFuncSetAttribute(const void* kernel, enum cudaFuncAttribute attribute, int value) {
  switch (attribute) {
    case cudaFuncAttributeMaxDynamicSharedMemorySize:
      return outcome(ASK("allow shared", WORD(kernel), value).status);
    case cudaFuncAttributeNonPortableClusterSizeAllowed:
      return outcome(ASK("allow clusters", WORD(kernel), value).status);
    case cudaFuncAttributePreferredSharedMemoryCarveout:
      return outcome(cudaSuccess);
    default:
      lacks("this attribute in cudaFuncSetAttribute");
  }
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, enum cudaFuncCache preference) {
  return outcome(ASK("attributes", WORD(kernel)).status);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int threads, size_t shared) {
  const struct Message reply = ASK("occupancy", WORD(kernel), threads, shared);
  *blocks = reply.words[0];
  return outcome(reply.status);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel, int threads,
                                                                   size_t shared, unsigned flags) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared);
}
