// What the bridge calls: GCC's runtime, and the C library.

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

typedef unsigned long long Count;

void GOMP_parallel(void (*)(void*), void*, unsigned threads, unsigned binding);
void GOMP_parallel_start(void (*)(void*), void*, unsigned threads);
void GOMP_parallel_end(void);
void GOMP_barrier(void);
void GOMP_critical_start(void), GOMP_critical_end(void);
void GOMP_critical_name_start(void*), GOMP_critical_name_end(void*);
void GOMP_ordered_start(void), GOMP_ordered_end(void);
bool GOMP_single_start(void);
void *GOMP_single_copy_start(void), GOMP_single_copy_end(void*);
bool GOMP_loop_ull_start(bool up, Count from, Count to, Count step, long schedule, Count chunk, Count* first,
                         Count* end, void*, void*);
bool GOMP_loop_ull_ordered_start(bool up, Count from, Count to, Count step, long schedule, Count chunk, Count* first,
                                 Count* end, void*, void*);
bool GOMP_loop_ull_runtime_next(Count* first, Count* end), GOMP_loop_ull_ordered_runtime_next(Count* first, Count* end);
void GOMP_loop_end_nowait(void);
void GOMP_task(void (*)(void*), void* data, void* copy, long size, long alignment, bool deferred, unsigned flags,
               void* dependences, int priority, void* detach);
void GOMP_taskwait(void), GOMP_taskyield(void), GOMP_taskgroup_start(void), GOMP_taskgroup_end(void);
void GOMP_taskwait_depend(void* dependences);
void GOMP_teams_reg(void (*)(void*), void*, unsigned teams, unsigned thread_limit, unsigned flags);
void GOMP_teams(unsigned teams, unsigned thread_limit);
bool GOMP_cancel(int kind, bool condition), GOMP_cancellation_point(int kind), GOMP_barrier_cancel(void);
void *GOMP_alloc(size_t alignment, size_t size, uintptr_t allocator), GOMP_free(void*, uintptr_t allocator);
int omp_get_thread_num(void), omp_get_num_threads(void), omp_get_team_num(void), omp_get_num_teams(void);
int omp_get_level(void);
void omp_fulfill_event(void*);

void *aligned_alloc(size_t, size_t), free(void*), abort(void), exit(int);
int dprintf(int, const char*, ...), sched_yield(void);
int pthread_create(uintptr_t*, const void*, void*(*)(void*), void*), pthread_detach(uintptr_t);

typedef struct {
  alignas(16) char opaque[64];
} Semaphore;
int sem_init(Semaphore*, int, unsigned), sem_post(Semaphore*), sem_wait(Semaphore*);

// Nearly every call starts with its place in the source and a thread's number. GCC's runtime needs neither.
#define CALLER void*, int32_t

static void fail(const char* reason) {
  dprintf(2, "warpcc's OpenMP support: %s\n", reason);
  abort();
}

enum { ALIGNMENT = 64 };
static size_t aligned(size_t size) { return (size + ALIGNMENT - 1) & -(size_t)ALIGNMENT; }

static void* allocate(size_t size) {
  void* memory = aligned_alloc(ALIGNMENT, aligned(size ? size : 1));
  if (!memory) fail("out of memory");
  return memory;
}
