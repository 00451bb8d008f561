// The events of detached tasks. Clang wants one before it submits the task, and GCC's runtime makes it only
// then. So the program gets the event of an empty task on a thread of its own, which passes the signal on.

enum { GCC_FINAL = 2, GCC_DEPEND = 8, GCC_DETACH = 1 << 13 };

struct Relay {
  void *given, *real;
  Semaphore has_given, has_real;
};

// GCC's runtime puts a detached task's event at the start of its data.
struct Detached {
  void *event, *content;
};

static void wait_for(Semaphore* semaphore) {
  while (sem_wait(semaphore) != 0) {
  }  // a signal came
}

static void give_event(void* data) {
  struct Relay* relay = ((struct Detached*)data)->content;
  sem_post(&relay->has_given);
}

static void* pass_on(void* data) {
  struct Relay* relay = data;
  struct Detached task = {nullptr, relay};
  GOMP_task(give_event, &task, nullptr, sizeof task, alignof(struct Detached), false, GCC_DETACH, nullptr, 0,
            &relay->given);
  wait_for(&relay->has_real);
  omp_fulfill_event(relay->real);
  free(relay);
  return nullptr;
}

static struct Relay* start_relay(void) {
  struct Relay* relay = allocate(sizeof *relay);
  sem_init(&relay->has_given, 0, 0);
  sem_init(&relay->has_real, 0, 0);
  uintptr_t thread;
  if (pthread_create(&thread, nullptr, pass_on, relay) != 0) fail("cannot start a thread for a detached task");
  pthread_detach(thread);
  wait_for(&relay->has_given);
  return relay;
}

static void connect_relay(struct Relay* relay, void* real) {
  relay->real = real;
  sem_post(&relay->has_real);
}
