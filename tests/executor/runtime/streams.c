// Errors, streams and events. All work is done by the time that its call returns, so there is little to keep.
#include "runtime.h"

#include <stdatomic.h>
#include <stdlib.h>

static _Thread_local cudaError_t last_error;
static _Atomic cudaError_t unseen_failure, failure;

cudaError_t outcome(uint64_t status) {
  if (failure) status = failure;
  if (status) last_error = status;
  return status;
}

void fail_at_next_synchronisation(uint64_t status) {
  if (status) unseen_failure = status;
}

cudaError_t synchronise(void) {
  print_output();
  failure = unseen_failure;
  return outcome(cudaSuccess);
}

cudaError_t cudaPeekAtLastError(void) { return failure ? failure : last_error; }

cudaError_t cudaGetLastError(void) {
  const cudaError_t status = cudaPeekAtLastError();
  last_error = cudaSuccess;
  return status;
}

cudaError_t cudaDeviceSynchronize(void) { return synchronise(); }

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  *stream = malloc(1);
  return outcome(cudaSuccess);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  free(stream);
  return outcome(cudaSuccess);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) { return cudaStreamCreate(stream); }
cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return synchronise(); }
cudaError_t cudaStreamQuery(cudaStream_t stream) { return synchronise(); }
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) { return outcome(cudaSuccess); }

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return cudaStreamCreate(stream);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus* status) {
  *status = cudaStreamCaptureStatusNone;
  return outcome(cudaSuccess);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  if (!synchronise()) function(data);
  return outcome(cudaSuccess);
}

// An event holds the executor's count of instructions, each of which is taken for a nanosecond.
struct CUevent_st {
  uint64_t clock;
};

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  *event = calloc(1, sizeof **event);
  return outcome(cudaSuccess);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  free(event);
  return outcome(cudaSuccess);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  event->clock = ASK("clock", 0).words[0];
  return outcome(cudaSuccess);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  *milliseconds = (int64_t)(end->clock - start->clock) / 1e6f;
  return outcome(cudaSuccess);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) { return cudaEventCreate(event); }
cudaError_t cudaEventSynchronize(cudaEvent_t event) { return synchronise(); }
cudaError_t cudaEventQuery(cudaEvent_t event) { return synchronise(); }
