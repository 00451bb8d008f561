// Loops. Clang numbers each loop's iterations in steps of 1, and its upper bounds are inclusive.

enum Schedule {
  STATIC_CHUNKED = 33,
  STATIC,
  DYNAMIC,
  GUIDED,
  RUNTIME,
  STATIC_SIMD = 45,
  DISTRIBUTE_CHUNKED = 91,
  DISTRIBUTE,
  ORDERED = 32,  // added to the others
  MODIFIERS = 3 << 29,
};

struct Share {
  Count first, size, stride;
  bool has_last;
};

static struct Share static_share(int32_t schedule, Count total, int64_t chunk) {
  schedule &= ~MODIFIERS;
  bool among_teams = schedule == DISTRIBUTE || schedule == DISTRIBUTE_CHUNKED;
  Count thread = among_teams ? omp_get_team_num() : omp_get_thread_num();
  Count threads = among_teams ? omp_get_num_teams() : omp_get_num_threads();
  if (schedule == STATIC || schedule == DISTRIBUTE) {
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
  int level;
  bool ordered, started, has_chunk;
}* current_loop;

static void start_loop(int32_t schedule, Count lower, Count total, int64_t chunk) {
  enum { GCC_RUNTIME, GCC_STATIC, GCC_DYNAMIC, GCC_GUIDED, GCC_MONOTONIC = 1u << 31 };
  schedule &= ~MODIFIERS;
  struct Loop* loop = allocate(sizeof *loop);
  *loop = (struct Loop){current_loop, lower, total, .level = omp_get_level(),
                        .ordered = schedule > STATIC_CHUNKED + ORDERED - 1};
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

static void end_loop(void) {
  struct Loop* loop = current_loop;
  GOMP_loop_end_nowait();
  current_loop = loop->outer;
  free(loop);
}

static const struct Loop* next_chunk(void) {
  struct Loop* loop = current_loop;
  if (loop->started)
    loop->has_chunk =
        (loop->ordered ? GOMP_loop_ull_ordered_runtime_next : GOMP_loop_ull_runtime_next)(&loop->first, &loop->end);
  loop->started = true;
  if (loop->has_chunk) return loop;
  end_loop();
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

// ordered(n). Each of the nest's iterations has a flag, which is set when it passes depend(source).

struct Dimension {
  int64_t lower, count, step;
};

struct Progress {
  int threads;  // that have yet to finish
  bool passed[];
};

static thread_local struct Nest {
  struct Nest* outer;
  struct Progress* progress;
  int32_t depth;
  int64_t counts[];
}* current_nest;

void __kmpc_doacross_init(CALLER, int32_t depth, const struct Dimension* dimensions) {
  struct Nest* nest = allocate(sizeof *nest + depth * sizeof *nest->counts);
  size_t total = 1;
  for (int i = 0; i < depth; ++i) total *= nest->counts[i] = dimensions[i].count < 0 ? 0 : dimensions[i].count;
  struct Progress* progress = GOMP_single_copy_start();
  if (!progress) {
    progress = __builtin_memset(allocate(sizeof *progress + total), 0, sizeof *progress + total);
    progress->threads = omp_get_num_threads();
    GOMP_single_copy_end(progress);
  }
  nest->outer = current_nest;
  nest->progress = progress;
  nest->depth = depth;
  current_nest = nest;
}

// An iteration outside the nest has no flag, and is not waited for.
static bool* flag_of(const int64_t* iteration) {
  size_t place = 0;
  for (int i = 0; i < current_nest->depth; ++i) {
    if (iteration[i] < 0 || iteration[i] >= current_nest->counts[i]) return nullptr;
    place = place * current_nest->counts[i] + iteration[i];
  }
  return &current_nest->progress->passed[place];
}

void __kmpc_doacross_post(CALLER, const int64_t* iteration) {
  bool* flag = flag_of(iteration);
  if (flag) __atomic_store_n(flag, true, __ATOMIC_RELEASE);
}

void __kmpc_doacross_wait(CALLER, const int64_t* iteration) {
  for (bool* flag = flag_of(iteration); flag && !__atomic_load_n(flag, __ATOMIC_ACQUIRE);) sched_yield();
}

void __kmpc_doacross_fini(CALLER) {
  struct Nest* nest = current_nest;
  current_nest = nest->outer;
  if (__atomic_sub_fetch(&nest->progress->threads, 1, __ATOMIC_ACQ_REL) == 0) free(nest->progress);
  free(nest);
}
