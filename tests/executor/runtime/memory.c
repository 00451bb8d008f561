// Memory. The host cannot reach what cudaMalloc gives, as with a GPU; managed and pinned memory is mapped in both.
#include "runtime.h"

#include <string.h>

enum Kind { unknown_memory, device_memory, managed_memory, pinned_memory };

static cudaError_t allocate(void** pointer, size_t size, enum Kind kind) {
  const struct Message reply = ASK("allocate", size, kind);
  *pointer = (void*)reply.words[0];
  return outcome(reply.status);
}

cudaError_t cudaMalloc(void** pointer, size_t size) { return allocate(pointer, size, device_memory); }
cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t stream) { return cudaMalloc(pointer, size); }
cudaError_t cudaMallocHost(void** pointer, size_t size) { return allocate(pointer, size, pinned_memory); }
cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned flags) { return cudaMallocHost(pointer, size); }

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned flags) {
  return allocate(pointer, size, managed_memory);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  *pitch = (width + 511) / 512 * 512;
  return cudaMalloc(pointer, *pitch * height);
}

cudaError_t cudaFree(void* pointer) {
  synchronise();
  return outcome(ASK("free", WORD(pointer)).status);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) { return cudaFree(pointer); }
cudaError_t cudaFreeHost(void* pointer) { return cudaFree(pointer); }

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned flags) {
  *device = host;
  return outcome(ASK("kind", WORD(host)).words[0] == pinned_memory ? cudaSuccess : cudaErrorInvalidValue);
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes* attributes, const void* pointer) {
  static const enum cudaMemoryType types[] = {cudaMemoryTypeUnregistered, cudaMemoryTypeDevice, cudaMemoryTypeManaged,
                                              cudaMemoryTypeHost};
  const enum Kind kind = ASK("kind", WORD(pointer)).words[0];
  *attributes = (struct cudaPointerAttributes){.type = types[kind],
                                               .devicePointer = kind == unknown_memory ? NULL : (void*)pointer,
                                               .hostPointer = kind == device_memory ? NULL : (void*)pointer};
  return outcome(cudaSuccess);
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  const struct Message reply = ASK("room", 0);
  *available = reply.words[0];
  *total = reply.words[1];
  return outcome(reply.status);
}

static bool is_executors(const void* pointer) { return DEVICE_START <= WORD(pointer) && WORD(pointer) < DEVICE_END; }

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, enum cudaMemcpyKind kind) {
  if (synchronise() || !size) return outcome(cudaSuccess);
  const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  if (!to || !from || (to_device && !is_executors(to)) || (from_device && !is_executors(from)))
    return outcome(cudaErrorInvalidValue);
  if (is_executors(to) && is_executors(from)) return outcome(ASK("copy", WORD(to), WORD(from), size).status);
  if (is_executors(to)) return outcome(exchange(REQUEST("write", WORD(to)), &(struct Bytes){from, size}, 1, NULL).status);
  if (is_executors(from)) return outcome(exchange(REQUEST("read", WORD(from), size), NULL, 0, to).status);
  memmove(to, from, size);
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, enum cudaMemcpyKind kind, cudaStream_t stream) {
  return cudaMemcpy(to, from, size, kind);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                         enum cudaMemcpyKind kind) {
  cudaError_t status = outcome(width > to_pitch || width > from_pitch ? cudaErrorInvalidPitchValue : cudaSuccess);
  for (size_t row = 0; row < height && !status; ++row)
    status = cudaMemcpy((char*)to + row * to_pitch, (const char*)from + row * from_pitch, width, kind);
  return status;
}

cudaError_t cudaMemset(void* pointer, int value, size_t size) {
  return outcome(size ? ASK("fill", WORD(pointer), size, value).status : cudaSuccess);
}

cudaError_t cudaMemsetAsync(void* pointer, int value, size_t size, cudaStream_t stream) {
  return cudaMemset(pointer, value, size);
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  const struct Message reply = ASK("variable", WORD(symbol));
  *address = (void*)reply.words[0];
  return outcome(reply.status);
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  const struct Message reply = ASK("variable", WORD(symbol));
  *size = reply.words[1];
  return outcome(reply.status);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind) {
  void* to;
  const cudaError_t status = cudaGetSymbolAddress(&to, symbol);
  return status ? status : cudaMemcpy((char*)to + offset, from, size, kind);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset, enum cudaMemcpyKind kind) {
  void* from;
  const cudaError_t status = cudaGetSymbolAddress(&from, symbol);
  return status ? status : cudaMemcpy(to, (char*)from + offset, size, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size, size_t offset,
                                    enum cudaMemcpyKind kind, cudaStream_t stream) {
  return cudaMemcpyToSymbol(symbol, from, size, offset, kind);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
  return cudaMemcpyFromSymbol(to, symbol, size, offset, kind);
}
