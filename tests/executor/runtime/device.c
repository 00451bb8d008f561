// The one device, which has the limits of an H100.
#include "runtime.h"

#include <stdio.h>

static const struct cudaDeviceProp properties = {
    .name = "PTX executor",
    .major = 9,
    .minor = 0,
    .totalGlobalMem = (size_t)8 << 30,
    .totalConstMem = 64 << 10,
    .l2CacheSize = 50 << 20,
    .warpSize = 32,
    .multiProcessorCount = 132,
    .maxThreadsPerBlock = 1024,
    .maxThreadsDim = {1024, 1024, 64},
    .maxGridSize = {0x7fffffff, 65535, 65535},
    .maxThreadsPerMultiProcessor = 2048,
    .maxBlocksPerMultiProcessor = 32,
    .regsPerBlock = 64 << 10,
    .regsPerMultiprocessor = 64 << 10,
    .sharedMemPerBlock = 48 << 10,
    .sharedMemPerBlockOptin = 227 << 10,
    .sharedMemPerMultiprocessor = 228 << 10,
    .reservedSharedMemPerBlock = 1 << 10,
    .unifiedAddressing = 1,
    .canMapHostMemory = 1,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .cooperativeLaunch = 1,
    .clusterLaunch = 1,
    .memoryPoolsSupported = 1,
};

cudaError_t cudaSetDevice(int device) { return outcome(device ? cudaErrorInvalidDevice : cudaSuccess); }

static cudaError_t give(int* into, int value) {
  *into = value;
  return outcome(cudaSuccess);
}

cudaError_t cudaGetDevice(int* device) { return give(device, 0); }
cudaError_t cudaGetDeviceCount(int* count) { return give(count, 1); }
cudaError_t cudaDriverGetVersion(int* version) { return give(version, CUDART_VERSION); }
cudaError_t cudaSetDeviceFlags(unsigned flags) { return outcome(cudaSuccess); }
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference) { return outcome(cudaSuccess); }

// It frees nothing, since programs call it last.
cudaError_t cudaDeviceReset(void) { return synchronise(); }

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp* into, int device) {
  *into = properties;
  return cudaSetDevice(device);
}

cudaError_t cudaDeviceGetAttribute(int* value, enum cudaDeviceAttr attribute, int device) {
  if (device) return outcome(cudaErrorInvalidDevice);
  switch (attribute) {
#define PROPERTY(name, member) \
  case cudaDevAttr##name:      \
    return give(value, properties.member)
    PROPERTY(ComputeCapabilityMajor, major);
    PROPERTY(ComputeCapabilityMinor, minor);
    PROPERTY(TotalConstantMemory, totalConstMem);
    PROPERTY(L2CacheSize, l2CacheSize);
    PROPERTY(WarpSize, warpSize);
    PROPERTY(MultiProcessorCount, multiProcessorCount);
    PROPERTY(MaxThreadsPerBlock, maxThreadsPerBlock);
    PROPERTY(MaxBlockDimX, maxThreadsDim[0]);
    PROPERTY(MaxBlockDimY, maxThreadsDim[1]);
    PROPERTY(MaxBlockDimZ, maxThreadsDim[2]);
    PROPERTY(MaxGridDimX, maxGridSize[0]);
    PROPERTY(MaxGridDimY, maxGridSize[1]);
    PROPERTY(MaxGridDimZ, maxGridSize[2]);
    PROPERTY(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor);
    PROPERTY(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor);
    PROPERTY(MaxRegistersPerBlock, regsPerBlock);
    PROPERTY(MaxRegistersPerMultiprocessor, regsPerMultiprocessor);
    PROPERTY(MaxSharedMemoryPerBlock, sharedMemPerBlock);
    PROPERTY(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin);
    PROPERTY(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor);
    PROPERTY(ReservedSharedMemoryPerBlock, reservedSharedMemPerBlock);
    PROPERTY(UnifiedAddressing, unifiedAddressing);
    PROPERTY(CanMapHostMemory, canMapHostMemory);
    PROPERTY(ManagedMemory, managedMemory);
    PROPERTY(ConcurrentManagedAccess, concurrentManagedAccess);
    PROPERTY(CooperativeLaunch, cooperativeLaunch);
    PROPERTY(ClusterLaunch, clusterLaunch);
    PROPERTY(MemoryPoolsSupported, memoryPoolsSupported);
    default: {
      char what[64];
      snprintf(what, sizeof what, "attribute %d in cudaDeviceGetAttribute", attribute);
      lacks(what);
    }
  }
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
  return outcome(ASK("set limit", limit, value).status);
}

cudaError_t cudaDeviceGetLimit(size_t* value, enum cudaLimit limit) {
  const struct Message reply = ASK("limit", limit);
  *value = reply.words[0];
  return outcome(reply.status);
}
