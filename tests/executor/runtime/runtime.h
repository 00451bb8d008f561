// A stand-in for the CUDA runtime, which is preloaded into a program and asks the executor for all that a GPU does.
// Every stream runs its work at once.
#pragma once
#define _GNU_SOURCE
#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

// A request, or its reply. The package "session" has the other end, and says what the words mean.
struct Message {
  char verb[16];
  uint64_t status;  // in a request, the process
  uint64_t size;  // of the bytes that follow
  uint64_t words[12];
};

struct Bytes {
  const void* data;
  size_t size;
};

// Sends a request with the pieces after it, and returns the reply. The reply's bytes go to `answer`,
// or without one to what the next synchronisation prints.
struct Message exchange(struct Message request, const struct Bytes* pieces, size_t count, void* answer);

#define REQUEST(verb, ...) ((struct Message){verb, 0, 0, {__VA_ARGS__}})
#define ASK(verb, ...) exchange(REQUEST(verb, __VA_ARGS__), NULL, 0, NULL)
#define WORD(pointer) ((uint64_t)(uintptr_t)(pointer))

struct Message ask_about(struct Message request, const char* name);
void print_output(void);

// Ends the program, whose test is then skipped.
_Noreturn void lacks(const char* what);

// Keeps a failure for cudaGetLastError. After a kernel has failed, everything does.
cudaError_t outcome(uint64_t status);
void fail_at_next_synchronisation(uint64_t status);
cudaError_t synchronise(void);

#pragma GCC visibility pop
