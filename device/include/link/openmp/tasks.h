// Tasks.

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
  struct Group* group;
  struct Relay* relay;  // if it is detached
  bool running, resumes;
};

enum { FINAL = 2, HAS_DESTRUCTORS = 8 };

static struct TaskState* state_of(struct Task* task) { return (struct TaskState*)((char*)task - ALIGNMENT); }

struct Task* __kmpc_omp_task_alloc(CALLER, int32_t flags, size_t size, size_t shared_size,
                                   int32_t (*run)(int32_t, struct Task*)) {
  struct Task* task = (struct Task*)((char*)allocate(ALIGNMENT + aligned(size) + shared_size) + ALIGNMENT);
  *state_of(task) = (struct TaskState){flags, size, shared_size, current_group};
  *task = (struct Task){(char*)task + aligned(size), run};
  return task;
}

static void end_task(struct Task* task) {
  if (state_of(task)->flags & HAS_DESTRUCTORS) task->destroy(0, task);
  free(state_of(task));
}

static void run_task(void* data) {
  const struct Detached* submitted = data;
  struct Task* task = submitted->content;
  struct TaskState* state = state_of(task);
  if (state->relay) connect_relay(state->relay, submitted->event);
  struct Group* interrupted = current_group;
  current_group = state->group;
  // An untied task returns wherever it could change threads, having submitted itself again.
  for (state->running = state->resumes = true; state->resumes; task->run(0, task)) state->resumes = false;
  current_group = interrupted;
  end_task(task);
}

static void submit(struct Task* task, bool deferred, void* dependences) {
  struct TaskState* state = state_of(task);
  if (state->running) {
    state->resumes = true;
    return;
  }
  struct Detached data = {nullptr, task};
  void* event;
  unsigned flags =
      (state->flags & FINAL ? GCC_FINAL : 0) | (dependences ? GCC_DEPEND : 0) | (state->relay ? GCC_DETACH : 0);
  GOMP_task(run_task, &data, nullptr, sizeof data, alignof(struct Detached), deferred, flags, dependences, 0, &event);
}

int32_t __kmpc_omp_task(CALLER, struct Task* task) { return submit(task, true, nullptr), 0; }

// Clang would call an if(0) task's body itself, between these two. plugin/host/undeferred_tasks.cpp takes that out.
void __kmpc_omp_task_begin_if0(CALLER, struct Task* task) { submit(task, false, nullptr); }
void __kmpc_omp_task_complete_if0(CALLER, struct Task*) {}

struct Task* __kmpc_omp_target_task_alloc(CALLER, int32_t flags, size_t size, size_t shared_size,
                                          int32_t (*run)(int32_t, struct Task*), int64_t) {
  return __kmpc_omp_task_alloc(nullptr, 0, flags, size, shared_size, run);
}

void* __kmpc_task_allow_completion_event(CALLER, struct Task* task) {
  return (state_of(task)->relay = start_relay())->given;
}

// It is only a hint.
int32_t __kmpc_omp_reg_task_with_affinity(CALLER, struct Task*, int32_t, void*) { return 0; }

int32_t __kmpc_omp_taskwait(CALLER) { return GOMP_taskwait(), 0; }
int32_t __kmpc_omp_taskyield(CALLER, int32_t) { return GOMP_taskyield(), 0; }

struct Dependence {
  void* address;
  size_t size;
  uint8_t kind;
};

enum { DEPEND_IN = 1, DEPEND_ALL_MEMORY = 0x80 };

// GCC's list has two counts, the addresses that are written, and those that are only read. A task that may share
// its turn with others is taken for a writer, which orders more than it must.
static void** gcc_dependences(int32_t count, const struct Dependence* dependences) {
  void** list = allocate((2 + count) * sizeof *list);
  uintptr_t written = 0, read = 0;
  for (int i = 0; i < count; ++i)
    list[dependences[i].kind == DEPEND_IN ? 2 + count - ++read : 2 + written++] = dependences[i].address;
  list[0] = (void*)(uintptr_t)count;
  list[1] = (void*)written;
  return list;
}

static bool names_all_memory(int32_t count, const struct Dependence* dependences) {
  for (int i = 0; i < count; ++i)
    if (dependences[i].kind & DEPEND_ALL_MEMORY) return true;
  return false;
}

int32_t __kmpc_omp_task_with_deps(CALLER, struct Task* task, int32_t count, const struct Dependence* dependences,
                                  int32_t, void*) {
  if (names_all_memory(count, dependences)) return GOMP_taskwait(), submit(task, false, nullptr), 0;
  void** list = count ? gcc_dependences(count, dependences) : nullptr;
  submit(task, true, list);
  free(list);
  return 0;
}

void __kmpc_omp_taskwait_deps_51(CALLER, int32_t count, const struct Dependence* dependences, int32_t, void*, int32_t) {
  if (names_all_memory(count, dependences)) return GOMP_taskwait();
  void** list = gcc_dependences(count, dependences);
  if (count) GOMP_taskwait_depend(list);
  free(list);
}

typedef void InitializePiece(struct Task* to, struct Task* from, int32_t is_last);

// Each piece is a copy of the pattern, with its own bounds at the same place within it.
void __kmpc_taskloop_5(CALLER, struct Task* pattern, int32_t deferred, uint64_t* lower, uint64_t* upper, int64_t,
                       int32_t no_group, int32_t sizing, uint64_t amount, int32_t strict, InitializePiece* initialize) {
  enum { BY_GRAIN = 1, BY_COUNT };
  const struct TaskState* state = state_of(pattern);
  Count total = (int64_t)(*upper - *lower) < 0 ? 0 : *upper - *lower + 1, first = *lower, end = first + total;
  bool is_exact = strict && sizing == BY_GRAIN;
  if (amount == 0) amount = 1;
  Count pieces = sizing == BY_GRAIN ? total / amount : sizing == BY_COUNT ? amount : (Count)omp_get_num_threads();
  if (pieces == 0 || (is_exact && total % amount != 0)) ++pieces;
  if (pieces > total) pieces = total;
  if (!no_group) GOMP_taskgroup_start();
  for (Count i = 0; i < pieces; ++i) {
    struct Task* piece = __kmpc_omp_task_alloc(nullptr, 0, state->flags, state->size, state->shared_size, nullptr);
    void* shared = __builtin_memcpy(piece->shared, pattern->shared, state->shared_size);
    __builtin_memcpy(piece, pattern, state->size);
    piece->shared = shared;
    *(uint64_t*)((char*)piece + ((char*)lower - (char*)pattern)) = first;
    first = i == pieces - 1 ? end : first + (is_exact ? amount : total / pieces + (i < total % pieces));
    *(uint64_t*)((char*)piece + ((char*)upper - (char*)pattern)) = first - 1;
    if (initialize) initialize(piece, pattern, i == pieces - 1);
    submit(piece, deferred, nullptr);
  }
  end_task(pattern);
  if (!no_group) GOMP_taskgroup_end();
}

void __kmpc_taskloop(CALLER, struct Task* pattern, int32_t deferred, uint64_t* lower, uint64_t* upper, int64_t step,
                     int32_t no_group, int32_t sizing, uint64_t amount, InitializePiece* initialize) {
  __kmpc_taskloop_5(nullptr, 0, pattern, deferred, lower, upper, step, no_group, sizing, amount, false, initialize);
}
