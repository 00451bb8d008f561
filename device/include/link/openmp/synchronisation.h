// Synchronisation and reductions.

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
  GOMP_barrier_cancel();  // the others may have left a cancelled region
}
