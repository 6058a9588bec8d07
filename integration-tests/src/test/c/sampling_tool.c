/* Samples every thread by signal, 1,000 times a second, and walks all its levels in the handler. */
#include <omp-tools.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static ompt_get_state_t get_state;
static ompt_get_task_info_t get_task_info;
static ompt_get_parallel_info_t get_parallel_info;

static atomic_long samples, working, waiting, at_monitors, in_tasks, faults, tasks;

static void on_signal(int) {
  ompt_wait_id_t wait_id;
  int state = get_state(&wait_id);
  if (state == ompt_state_undefined) {
    return;
  }
  samples++;
  if (state <= ompt_state_work_parallel) {
    working++;
  } else {
    waiting++;
    at_monitors += state == ompt_state_wait_critical;
    faults += wait_id == 0;
  }
  int flags = 0, level = 0, size;
  ompt_data_t *task, *region;
  ompt_frame_t *frame;
  for (; get_task_info(level, &flags, &task, &frame, &region, NULL) == 2; level++) {
    in_tasks += level == 0 && (flags & ompt_task_explicit);
    faults += (flags & ompt_task_explicit) && task->value != ompt_task_explicit;
    faults += region == NULL || (frame->exit_frame.ptr && (flags & ompt_task_initial));
  }
  faults += flags != ompt_task_initial;
  for (level = 0; get_parallel_info(level, &region, &size) == 2; level++) {
    faults += region == NULL || size < 1;
  }
  faults += level == 0;
}

static void on_thread_begin(ompt_thread_t, ompt_data_t *thread) {
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGPROF};
  event._sigev_un._tid = gettid();
  struct timespec period = {.tv_nsec = 1000000};
  faults += timer_create(CLOCK_MONOTONIC, &event, &thread->ptr) != 0 ||
            timer_settime(thread->ptr, 0, &(struct itimerspec){period, period}, NULL) != 0;
}

static void on_thread_end(ompt_data_t *thread) { timer_delete(thread->ptr); }

static void on_task_create(ompt_data_t *, const ompt_frame_t *, ompt_data_t *task, int, int,
                           const void *) {
  task->value = ompt_task_explicit;
  tasks++;
}

static int initialize(ompt_function_lookup_t lookup, int, ompt_data_t *) {
  ompt_set_callback_t set_callback = (ompt_set_callback_t)lookup("ompt_set_callback");
  get_state = (ompt_get_state_t)lookup("ompt_get_state");
  get_task_info = (ompt_get_task_info_t)lookup("ompt_get_task_info");
  get_parallel_info = (ompt_get_parallel_info_t)lookup("ompt_get_parallel_info");
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
  set_callback(ompt_callback_thread_begin, (ompt_callback_t)on_thread_begin);
  set_callback(ompt_callback_thread_end, (ompt_callback_t)on_thread_end);
  set_callback(ompt_callback_task_create, (ompt_callback_t)on_task_create);
  return 1;
}

static void finalize(ompt_data_t *) {
  printf("samples=%ld\nworking=%ld\nwaiting=%ld\nin_tasks=%ld\ntasks=%ld\nfaults=%ld\n", samples,
         working, waiting, in_tasks, tasks, faults);
  printf("at_monitors=%ld\n", at_monitors);
  fflush(stdout);
}

ompt_start_tool_result_t *ompt_start_tool(unsigned, const char *) {
  static ompt_start_tool_result_t result = {initialize, finalize, {0}};
  return &result;
}
