// Task groups, and the reductions over their tasks.

// As Clang describes it.
struct Reduction {
  char *shared, *original;
  size_t size;
  void (*initialize)(void* copy, void* original), (*destroy)(void* copy), (*combine)(void* into, void* copy);
  uint32_t flags;
};

// Each thread has a copy of each variable, which is made when one of its tasks first asks for it.
struct Copies {
  struct Reduction of;
  char* memory;
  bool* made;
};

// That of the task which is running on this thread.
static thread_local struct Group {
  struct Group* outer;
  int count, threads;
  struct Copies* variables;
}* current_group;

void __kmpc_taskgroup(CALLER) {
  struct Group* group = allocate(sizeof *group);
  *group = (struct Group){current_group};
  current_group = group;
  GOMP_taskgroup_start();
}

static char* copy_for(const struct Copies* copies, int thread) {
  return copies->memory + thread * aligned(copies->of.size);
}

void __kmpc_end_taskgroup(CALLER) {
  GOMP_taskgroup_end();
  struct Group* group = current_group;
  for (int i = 0; i < group->count; ++i) {
    struct Copies* copies = &group->variables[i];
    for (int thread = 0; thread < group->threads; ++thread) {
      if (!copies->made[thread]) continue;
      copies->of.combine(copies->of.shared, copy_for(copies, thread));
      if (copies->of.destroy) copies->of.destroy(copy_for(copies, thread));
    }
    free(copies->memory);
  }
  current_group = group->outer;
  free(group->variables);
  free(group);
}

struct Group* __kmpc_taskred_init(int32_t, int32_t count, const struct Reduction* reductions) {
  struct Group* group = current_group;
  *group = (struct Group){group->outer, count, omp_get_num_threads(), allocate(count * sizeof(struct Copies))};
  for (int i = 0; i < count; ++i) {
    size_t size = group->threads * aligned(reductions[i].size);
    char* memory = allocate(size + group->threads);
    group->variables[i] = (struct Copies){reductions[i], memory, __builtin_memset(memory + size, 0, group->threads)};
  }
  return group;
}

// reduction(task, ...) gives each thread a group of its own, whose result is that thread's part of the reduction.
struct Group* __kmpc_taskred_modifier_init(CALLER, int32_t, int32_t count, const struct Reduction* reductions) {
  __kmpc_taskgroup(nullptr, 0);
  return __kmpc_taskred_init(0, count, reductions);
}
void __kmpc_task_reduction_modifier_fini(CALLER, int32_t) { __kmpc_end_taskgroup(nullptr, 0); }

// A task within another knows the variable by that one's copy.
void* __kmpc_task_reduction_get_th_data(int32_t, struct Group* group, char* variable) {
  int thread = omp_get_thread_num();
  for (group = group ? group : current_group; group; group = group->outer)
    for (int i = 0; i < group->count; ++i) {
      struct Copies* copies = &group->variables[i];
      bool is_copy = copies->memory <= variable && variable < copy_for(copies, group->threads);
      if (variable != copies->of.shared && variable != copies->of.original && !is_copy) continue;
      if (!copies->made[thread]) copies->of.initialize(copy_for(copies, thread), copies->of.original);
      copies->made[thread] = true;
      return copy_for(copies, thread);
    }
  fail("in_reduction names a variable that no task group of this file reduces");
  return nullptr;
}
