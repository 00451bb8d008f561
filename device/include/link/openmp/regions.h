// Parallel regions and teams.

enum { MAX_CAPTURES = 256 };

struct Region {
  void (*body)(int32_t*, int32_t*, ...);
  int count;
  void* captures[MAX_CAPTURES];
};

static thread_local unsigned next_threads, next_binding, next_teams, next_thread_limit;

int32_t __kmpc_global_thread_num(void*) { return 0; }
void __kmpc_push_num_threads(CALLER, int32_t threads) { next_threads = threads; }
void __kmpc_push_proc_bind(CALLER, int32_t binding) {
  enum { MASTER = 2, PRIMARY = 5 };  // one policy with two names, for which GCC has one number
  next_binding = binding == PRIMARY ? MASTER : binding;
}
void __kmpc_push_num_teams(CALLER, int32_t teams, int32_t thread_limit) {
  next_teams = teams;
  next_thread_limit = thread_limit;
}
void __kmpc_set_thread_limit(CALLER, int32_t limit) { GOMP_teams(0, limit); }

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

static void capture(struct Region* region, va_list arguments) {
  if (region->count > MAX_CAPTURES) fail("a parallel region uses more than 256 variables from outside it");
  for (int i = 0; i < region->count; ++i) region->captures[i] = va_arg(arguments, void*);
}

void __kmpc_fork_teams(void*, int32_t count, void (*body)(int32_t*, int32_t*, ...), ...) {
  struct Region region = {body, count};
  va_list arguments;
  va_start(arguments, body);
  capture(&region, arguments);
  va_end(arguments);
  unsigned teams = next_teams, limit = next_thread_limit;
  next_teams = next_thread_limit = 0;
  GOMP_teams_reg(enter_region, &region, teams, limit, 0);
}

void __kmpc_fork_call(void*, int32_t count, void (*body)(int32_t*, int32_t*, ...), ...) {
  struct Region region = {body, count};
  va_list arguments;
  va_start(arguments, body);
  capture(&region, arguments);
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
