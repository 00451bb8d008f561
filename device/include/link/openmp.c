// The calls that Clang makes for OpenMP's directives, carried out by GCC's runtime.
//
// Build tools do the last link with GCC's -fopenmp, so LLVM's runtime is not there. Each object gets
// a private copy of the functions that it calls; one that is missing here fails the link.

// Each part builds on those before it.
// clang-format off
#include "openmp/runtime.h"
#include "openmp/regions.h"
#include "openmp/synchronisation.h"
#include "openmp/loops.h"
#include "openmp/groups.h"
#include "openmp/events.h"
#include "openmp/tasks.h"
// clang-format on

// Cancellation

enum { CANCEL_PARALLEL = 1, CANCEL_LOOP, CANCEL_SECTIONS, CANCEL_TASKGROUP };

// Clang jumps out of a cancelled loop without asking for its last chunk.
static int32_t leave_if(bool cancelled, int32_t kind) {
  if (cancelled && kind == CANCEL_LOOP && current_loop && current_loop->level == omp_get_level()) end_loop();
  return cancelled;
}

int32_t __kmpc_cancel(CALLER, int32_t kind) { return leave_if(GOMP_cancel(1 << (kind - 1), true), kind); }
int32_t __kmpc_cancellationpoint(CALLER, int32_t kind) {
  return leave_if(GOMP_cancellation_point(1 << (kind - 1)), kind);
}
// Clang has the thread that cancels come here too. Were all to arrive, GCC's barrier would open and forget the
// cancellation, under the threads that have left.
int32_t __kmpc_cancel_barrier(CALLER) { return GOMP_cancellation_point(CANCEL_PARALLEL) || GOMP_barrier_cancel(); }

// allocate and error

void* __kmpc_aligned_alloc(int32_t, size_t alignment, size_t size, uintptr_t allocator) {
  return GOMP_alloc(alignment, size, allocator);
}
void* __kmpc_alloc(int32_t, size_t size, uintptr_t allocator) { return GOMP_alloc(ALIGNMENT, size, allocator); }
void __kmpc_free(int32_t, void* memory, uintptr_t allocator) { GOMP_free(memory, allocator); }

void __kmpc_error(void*, int32_t severity, const char* message) {
  enum { WARNING = 1 };
  dprintf(2, "OpenMP %s: %s\n", severity == WARNING ? "warning" : "error",
          message ? message : "an error directive was reached");
  if (severity != WARNING) exit(1);
}
