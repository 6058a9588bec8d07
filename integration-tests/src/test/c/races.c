/*
 * Drives the bridge without a JVM, as hard as it can: a primary ends regions under its members
 * while signals interrupt them all, and at last a member finalizes the tool under the rest. The
 * tool marks its data dead in each end callback, and counts every callback that meets dead data.
 */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "construct.h"
#include "region.h"
#include "scope.h"
#include "task.h"

enum { MEMBERS = 3, ROUNDS = 20000, ALIVE = 1, DEAD = 2, TASKWAIT = 5 };

static struct tool *const tool = &tools[0];
static _Atomic handle_t open_region;
static atomic_long faults, members_seen, samples;
static atomic_bool finalized;

static int (*get_parallel_info)(int, ompt_data_t **, int *);
static int (*get_task_info)(int, int *, ompt_data_t **, ompt_frame_t **, ompt_data_t **, int *);

/* Gives the primary time to end the region, if the bridge lets it. */
static void use(ompt_data_t *data) {
  sched_yield();
  faults += finalized || (data != NULL && data->value == DEAD);
}

static void on_parallel_begin(ompt_data_t *, const ompt_frame_t *, ompt_data_t *region, unsigned,
                              int, const void *) {
  faults += region->value != 0;
  region->value = ALIVE;
}

static void on_parallel_end(ompt_data_t *region, ompt_data_t *, int, const void *) {
  region->value = DEAD;
}

static void on_implicit_task(int endpoint, ompt_data_t *region, ompt_data_t *, unsigned,
                             unsigned index, int flags) {
  members_seen += flags == ompt_task_implicit && index > 0 && endpoint == ompt_scope_begin;
  use(region);
}

static void on_sync_region(int, int endpoint, ompt_data_t *region, ompt_data_t *, const void *) {
  faults += endpoint == ompt_scope_begin && region == NULL;
  use(region);
}

static void on_task_schedule(ompt_data_t *, int, ompt_data_t *) {
  ompt_data_t *region = NULL;
  get_parallel_info(0, &region, NULL);
  use(region);
}

static void on_signal(int) {
  int flags = ompt_task_initial;
  ompt_data_t *region;
  for (int level = 0; get_task_info(level, &flags, NULL, NULL, &region, NULL) != 0; level++) {
    faults += region == NULL;
  }
  faults += flags != ompt_task_initial;
  samples++;
}

static int initialize(ompt_function_lookup_t lookup, int, ompt_data_t *) {
  get_parallel_info = (__typeof__(get_parallel_info))lookup("ompt_get_parallel_info");
  get_task_info = (__typeof__(get_task_info))lookup("ompt_get_task_info");
  tool->callbacks[ompt_callback_parallel_begin] = (ompt_callback_t)on_parallel_begin;
  tool->callbacks[ompt_callback_parallel_end] = (ompt_callback_t)on_parallel_end;
  tool->callbacks[ompt_callback_implicit_task] = (ompt_callback_t)on_implicit_task;
  tool->callbacks[ompt_callback_sync_region] = (ompt_callback_t)on_sync_region;
  tool->callbacks[ompt_callback_task_schedule] = (ompt_callback_t)on_task_schedule;
  return 1;
}

static void finalize(ompt_data_t *) { finalized = true; }

#define EVENT(call)                             \
  do {                                          \
    struct thread *thread = thread_enter(tool); \
    if (thread != NULL) {                       \
      call;                                     \
      thread_leave(thread);                     \
    }                                           \
  } while (0)

static void be_member(handle_t region, int index) {
  handle_t task = NO_HANDLE;
  EVENT(member_begin(thread, region, MEMBERS + 1, index));
  EVENT(construct_begin(thread, SCOPE_SYNC, ompt_sync_region_barrier_implicit_parallel, 0, NULL));
  EVENT(task = task_create(thread, ompt_task_explicit, false, NULL));
  EVENT(task_run(thread, task));
  EVENT(construct_begin(thread, SCOPE_SYNC, TASKWAIT, 0, NULL));
  EVENT(scope_close(thread, SCOPE_SYNC));
  EVENT(task_complete(thread, 1));
  EVENT(scope_close(thread, SCOPE_SYNC));
  EVENT(scope_close(thread, SCOPE_MEMBER));
}

static void *work(void *index) {
  thread_begin(tool, ompt_thread_worker, MEMBERS, (int)(intptr_t)index - 1);
  while (!finalized) {
    be_member(open_region, (int)(intptr_t)index);
    if (members_seen > ROUNDS && (intptr_t)index == 1) {
      tool_finish(tool);
    }
  }
  return NULL;
}

static void *lead(void *) {
  thread_begin(tool, ompt_thread_initial, 1, 0);
  while (!finalized) {
    EVENT(open_region = region_begin(thread, MEMBERS + 1, 0, NULL));
    be_member(open_region, 0);
    EVENT(scope_close(thread, SCOPE_REGION));
  }
  return NULL;
}

int main(void) {
  static ompt_start_tool_result_t start = {initialize, finalize, {0}};
  tool->start = &start;
  pthread_key_create(&tool->thread_key, thread_exiting);
  tool_initialize(tool);
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_signal}, NULL);

  pthread_t threads[MEMBERS + 1];
  for (intptr_t i = 0; i <= MEMBERS; i++) {
    pthread_create(&threads[i], NULL, i == 0 ? lead : work, (void *)i);
  }
  for (unsigned i = 0; !finalized; i++) {
    pthread_kill(threads[i % (MEMBERS + 1)], SIGPROF);
    usleep(20);
  }
  for (int i = 0; i <= MEMBERS; i++) {
    pthread_join(threads[i], NULL);
  }
  printf("faults=%ld sampled=%d\n", faults, samples > 0);
}
