// The calls that Clang makes for OpenMP's directives, carried out by GCC's runtime.
//
// Build tools do the last link with GCC's -fopenmp, so LLVM's runtime is not there. Each object gets
// a private copy of the functions that it calls; one that is missing here fails the link.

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
int omp_get_thread_num(void), omp_get_num_threads(void);

void *aligned_alloc(size_t, size_t), free(void*), abort(void);
int dprintf(int, const char*, ...);

// Nearly every call starts with its place in the source and a thread's number. GCC's runtime needs neither.
#define CALLER void*, int32_t

static void fail(const char* reason) {
  dprintf(2, "warpcc's OpenMP support: %s\n", reason);
  abort();
}

enum { ALIGNMENT = 64 };
static size_t aligned(size_t size) { return (size + ALIGNMENT - 1) & -(size_t)ALIGNMENT; }

static void* allocate(size_t size) {
  void* memory = aligned_alloc(ALIGNMENT, aligned(size));
  if (!memory) fail("out of memory");
  return memory;
}

// Parallel regions

enum { MAX_CAPTURES = 256 };

struct Region {
  void (*body)(int32_t*, int32_t*, ...);
  int count;
  void* captures[MAX_CAPTURES];
};

static thread_local unsigned next_threads, next_binding;

int32_t __kmpc_global_thread_num(void*) { return 0; }
void __kmpc_push_num_threads(CALLER, int32_t threads) { next_threads = threads; }
void __kmpc_push_proc_bind(CALLER, int32_t binding) { next_binding = binding; }

#define FOUR(a, i) a[i], a[i + 1], a[i + 2], a[i + 3]
#define SIXTEEN(a, i) FOUR(a, i), FOUR(a, i + 4), FOUR(a, i + 8), FOUR(a, i + 12)
#define SIXTY_FOUR(a, i) SIXTEEN(a, i), SIXTEEN(a, i + 16), SIXTEEN(a, i + 32), SIXTEEN(a, i + 48)

// The body takes each capture as an argument of its own, and never looks at those beyond them.
static void enter_region(void* data) {
  const struct Region* region = data;
  void* const* captures = region->captures;
  int32_t thread = omp_get_thread_num();
  if (region->count <= 16)
    region->body(&thread, &thread, SIXTEEN(captures, 0));
  else
    region->body(&thread, &thread, SIXTY_FOUR(captures, 0), SIXTY_FOUR(captures, 64), SIXTY_FOUR(captures, 128),
                 SIXTY_FOUR(captures, 192));
}

void __kmpc_fork_call(void*, int32_t count, void (*body)(int32_t*, int32_t*, ...), ...) {
  if (count > MAX_CAPTURES) fail("a parallel region uses more than 256 variables from outside it");
  struct Region region = {body, count};
  va_list arguments;
  va_start(arguments, body);
  for (int i = 0; i < count; ++i) region.captures[i] = va_arg(arguments, void*);
  va_end(arguments);
  unsigned threads = next_threads, binding = next_binding;
  next_threads = next_binding = 0;
  GOMP_parallel(enter_region, &region, threads, binding);
}

void __kmpc_serialized_parallel(CALLER) {
  next_threads = next_binding = 0;
  GOMP_parallel_start(nullptr, nullptr, 1);
}
void __kmpc_end_serialized_parallel(CALLER) { GOMP_parallel_end(); }

// Synchronisation

// An unnamed critical section must exclude GCC's too, which have no lock variable.
extern int32_t unnamed_lock[] __asm__(".gomp_critical_user_.var") __attribute__((weak));

void __kmpc_critical(CALLER, int32_t* lock) {
  lock == unnamed_lock ? GOMP_critical_start() : GOMP_critical_name_start(lock);
}
void __kmpc_critical_with_hint(CALLER, int32_t* lock, uint32_t) { __kmpc_critical(nullptr, 0, lock); }
void __kmpc_end_critical(CALLER, int32_t* lock) {
  lock == unnamed_lock ? GOMP_critical_end() : GOMP_critical_name_end(lock);
}

void __kmpc_barrier(CALLER) { GOMP_barrier(); }
void __kmpc_flush(void*) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __kmpc_ordered(CALLER) { GOMP_ordered_start(); }
void __kmpc_end_ordered(CALLER) { GOMP_ordered_end(); }
int32_t __kmpc_master(CALLER) { return omp_get_thread_num() == 0; }
void __kmpc_end_master(CALLER) {}
int32_t __kmpc_masked(CALLER, int32_t thread) { return omp_get_thread_num() == thread; }
void __kmpc_end_masked(CALLER) {}
int32_t __kmpc_single(CALLER) { return GOMP_single_start(); }
void __kmpc_end_single(CALLER) {}

// Gives every thread of the team the same cell, until the next barrier.
static void** team_cell(void** own) {
  void** shared = GOMP_single_copy_start();
  if (!shared) GOMP_single_copy_end(shared = own);
  return shared;
}

void __kmpc_copyprivate(CALLER, size_t, void* values, void (*copy)(void* to, void* from), int32_t is_source) {
  void *own, **source = team_cell(&own);
  if (is_source) *source = values;
  GOMP_barrier();
  if (!is_source) copy(values, *source);
  GOMP_barrier();
}

// The answer 1 has each thread fold its own values into the result.
int32_t __kmpc_reduce_nowait(CALLER, int32_t, size_t, void*, void*, int32_t* lock) {
  GOMP_critical_name_start(lock);
  return 1;
}
void __kmpc_end_reduce_nowait(CALLER, int32_t* lock) { GOMP_critical_name_end(lock); }
int32_t __kmpc_reduce(CALLER, int32_t, size_t, void*, void*, int32_t* lock) {
  GOMP_critical_name_start(lock);
  return 1;
}
void __kmpc_end_reduce(CALLER, int32_t* lock) {
  GOMP_critical_name_end(lock);
  GOMP_barrier();
}

// Loops. Clang numbers each loop's iterations in steps of 1, and its upper bounds are inclusive.

enum Schedule {
  STATIC_CHUNKED = 33,
  STATIC,
  DYNAMIC,
  GUIDED,
  RUNTIME,
  STATIC_SIMD = 45,
  ORDERED = 32,  // added to the others
  MODIFIERS = 3 << 29,
};

struct Share {
  Count first, size, stride;
  bool has_last;
};

static struct Share static_share(int32_t schedule, Count total, int64_t chunk) {
  Count thread = omp_get_thread_num(), threads = omp_get_num_threads();
  if ((schedule & ~MODIFIERS) == STATIC) {
    Count size = total / threads, longer = total % threads;
    Count first = thread * size + (thread < longer ? thread : longer);
    size += thread < longer;
    return (struct Share){first, size, total, size > 0 && first + size == total};
  }
  Count size = chunk < 1 ? 1 : (Count)chunk > total ? total : (Count)chunk;
  Count chunks = (total - 1) / size + 1, busy = chunks < threads ? chunks : threads;
  if (thread >= busy) return (struct Share){total, 0, total, false};
  return (struct Share){thread * size, size, busy * size, (chunks - 1) % threads == thread};
}

// A loop whose chunks the runtime hands out. Another may start within it, in a nested region.
static thread_local struct Loop {
  struct Loop* outer;
  Count lower, total, first, end;
  bool ordered, started, has_chunk;
}* current_loop;

static void start_loop(int32_t schedule, Count lower, Count total, int64_t chunk) {
  enum { GCC_RUNTIME, GCC_STATIC, GCC_DYNAMIC, GCC_GUIDED, GCC_MONOTONIC = 1u << 31 };
  schedule &= ~MODIFIERS;
  struct Loop* loop = allocate(sizeof *loop);
  *loop = (struct Loop){current_loop, lower, total, .ordered = schedule > STATIC_CHUNKED + ORDERED - 1};
  current_loop = loop;
  if (loop->ordered) schedule -= ORDERED;
  long kind = schedule == DYNAMIC   ? GCC_DYNAMIC
              : schedule == GUIDED  ? GCC_GUIDED
              : schedule == RUNTIME ? GCC_RUNTIME
                                    : GCC_STATIC;
  Count size = kind == GCC_STATIC && schedule != STATIC_CHUNKED ? 0 : chunk < 1 ? 1 : chunk;
  loop->has_chunk = (loop->ordered ? GOMP_loop_ull_ordered_start : GOMP_loop_ull_start)(
      true, 0, total, 1, kind | GCC_MONOTONIC, size, &loop->first, &loop->end, nullptr, nullptr);
}

static const struct Loop* next_chunk(void) {
  struct Loop* loop = current_loop;
  if (loop->started)
    loop->has_chunk =
        (loop->ordered ? GOMP_loop_ull_ordered_runtime_next : GOMP_loop_ull_runtime_next)(&loop->first, &loop->end);
  loop->started = true;
  if (loop->has_chunk) return loop;
  GOMP_loop_end_nowait();
  current_loop = loop->outer;
  free(loop);
  return nullptr;
}

#define LOOPS(suffix, Index, Step)                                                                              \
  void __kmpc_for_static_init_##suffix(CALLER, int32_t schedule, int32_t* has_last, Index* lower, Index* upper, \
                                       Step* stride, Step, Step chunk) {                                        \
    *has_last = false;                                                                                          \
    *stride = 1;                                                                                                \
    if (*upper < *lower) return;                                                                                \
    struct Share share = static_share(schedule, (Count) * upper - *lower + 1, chunk);                           \
    *lower += share.first;                                                                                      \
    *upper = *lower + share.size - 1;                                                                           \
    *stride = share.stride;                                                                                     \
    *has_last = share.has_last;                                                                                 \
  }                                                                                                             \
  void __kmpc_dispatch_init_##suffix(CALLER, int32_t schedule, Index lower, Index upper, Step, Step chunk) {    \
    start_loop(schedule, lower, upper < lower ? 0 : (Count)upper - lower + 1, chunk);                           \
  }                                                                                                             \
  int32_t __kmpc_dispatch_next_##suffix(CALLER, int32_t* has_last, Index* lower, Index* upper, Step* stride) {  \
    const struct Loop* loop = next_chunk();                                                                     \
    if (!loop) return false;                                                                                    \
    *lower = loop->lower + loop->first;                                                                         \
    *upper = loop->lower + loop->end - 1;                                                                       \
    *stride = 1;                                                                                                \
    *has_last = loop->end == loop->total;                                                                       \
    return true;                                                                                                \
  }                                                                                                             \
  void __kmpc_dispatch_fini_##suffix(CALLER) {}

LOOPS(4, int32_t, int32_t)
LOOPS(4u, uint32_t, int32_t)
LOOPS(8, int64_t, int64_t)
LOOPS(8u, uint64_t, int64_t)

void __kmpc_for_static_fini(CALLER) {}
void __kmpc_dispatch_deinit(CALLER) {}

// Tasks

// How Clang's record of a task begins. Its private variables follow.
struct Task {
  void* shared;
  int32_t (*run)(int32_t thread, struct Task*);
  int32_t part;
  int32_t (*destroy)(int32_t thread, struct Task*);
};

// Lies in the ALIGNMENT bytes before each task.
struct TaskState {
  int32_t flags;
  size_t size, shared_size;
  bool running, resumes;
};

enum { FINAL = 2, HAS_DESTRUCTORS = 8 };

static struct TaskState* state_of(struct Task* task) { return (struct TaskState*)((char*)task - ALIGNMENT); }

struct Task* __kmpc_omp_task_alloc(CALLER, int32_t flags, size_t size, size_t shared_size,
                                   int32_t (*run)(int32_t, struct Task*)) {
  struct Task* task = (struct Task*)((char*)allocate(ALIGNMENT + aligned(size) + shared_size) + ALIGNMENT);
  *state_of(task) = (struct TaskState){flags, size, shared_size};
  *task = (struct Task){(char*)task + aligned(size), run};
  return task;
}

static void end_task(struct Task* task) {
  if (state_of(task)->flags & HAS_DESTRUCTORS) task->destroy(0, task);
  free(state_of(task));
}

// An untied task returns wherever it could change threads, having submitted itself again.
static void finish_task(struct Task* task) {
  for (struct TaskState* state = state_of(task); state->resumes; task->run(0, task)) state->resumes = false;
  end_task(task);
}

static void run_task(void* data) {
  struct Task* task = *(struct Task**)data;
  state_of(task)->running = state_of(task)->resumes = true;
  finish_task(task);
}

static void submit(struct Task* task, bool deferred) {
  struct TaskState* state = state_of(task);
  if (state->running)
    state->resumes = true;
  else
    GOMP_task(run_task, &task, nullptr, sizeof task, alignof(struct Task*), deferred, state->flags & FINAL, nullptr, 0,
              nullptr);
}

int32_t __kmpc_omp_task(CALLER, struct Task* task) { return submit(task, true), 0; }
void __kmpc_omp_task_begin_if0(CALLER, struct Task* task) { state_of(task)->running = true; }
void __kmpc_omp_task_complete_if0(CALLER, struct Task* task) { finish_task(task); }
int32_t __kmpc_omp_taskwait(CALLER) { return GOMP_taskwait(), 0; }
int32_t __kmpc_omp_taskyield(CALLER, int32_t) { return GOMP_taskyield(), 0; }
void __kmpc_taskgroup(CALLER) { GOMP_taskgroup_start(); }
void __kmpc_end_taskgroup(CALLER) { GOMP_taskgroup_end(); }

// Tasks with dependences run at once, in the program's order, which meets them all.
int32_t __kmpc_omp_task_with_deps(CALLER, struct Task* task, int32_t, void*, int32_t, void*) {
  return submit(task, false), 0;
}
void __kmpc_omp_taskwait_deps_51(CALLER, int32_t, void*, int32_t, void*, int32_t) {}

// Each piece is a copy of the pattern, with its own bounds at the same place within it.
void __kmpc_taskloop(CALLER, struct Task* pattern, int32_t deferred, uint64_t* lower, uint64_t* upper, int64_t,
                     int32_t no_group, int32_t sizing, uint64_t amount,
                     void (*initialize)(struct Task* to, struct Task* from, int32_t is_last)) {
  enum { BY_GRAIN = 1, BY_COUNT };
  const struct TaskState* state = state_of(pattern);
  Count total = (int64_t)(*upper - *lower) < 0 ? 0 : *upper - *lower + 1, first = *lower;
  Count pieces = sizing == BY_GRAIN ? total / amount : sizing == BY_COUNT ? amount : (Count)omp_get_num_threads();
  if (pieces == 0) pieces = 1;
  if (pieces > total) pieces = total;
  if (!no_group) GOMP_taskgroup_start();
  for (Count i = 0; i < pieces; ++i) {
    struct Task* piece = __kmpc_omp_task_alloc(nullptr, 0, state->flags, state->size, state->shared_size, nullptr);
    void* shared = __builtin_memcpy(piece->shared, pattern->shared, state->shared_size);
    __builtin_memcpy(piece, pattern, state->size);
    piece->shared = shared;
    *(uint64_t*)((char*)piece + ((char*)lower - (char*)pattern)) = first;
    first += total / pieces + (i < total % pieces);
    *(uint64_t*)((char*)piece + ((char*)upper - (char*)pattern)) = first - 1;
    if (initialize) initialize(piece, pattern, i == pieces - 1);
    submit(piece, deferred);
  }
  end_task(pattern);
  if (!no_group) GOMP_taskgroup_end();
}
