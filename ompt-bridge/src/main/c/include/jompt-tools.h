/*
 * jompt's extensions to OMPT, for native tools that know that they may meet a JVM. Include it after
 * omp-tools.h, and register the callbacks with ompt_set_callback as usual. An OpenMP runtime
 * answers ompt_set_error for these numbers.
 */
#ifndef JOMPT_TOOLS_H
#define JOMPT_TOOLS_H

#include <stdint.h>

/* Java's own thread states, which ompt_get_state may return. */
enum {
  jompt_state_wait_condition = 0x200,
  jompt_state_wait_latch = 0x201,
  jompt_state_wait_semaphore = 0x202,
  jompt_state_wait_sleep = 0x203,
  jompt_state_wait_park = 0x204,
  jompt_state_wait_io = 0x205
};

enum {
  jompt_callback_pool_begin = 0x200,
  jompt_callback_pool_end = 0x201,
  jompt_callback_wait = 0x202,
  jompt_callback_task_failed = 0x203,
  jompt_callback_result_read = 0x204,
  jompt_callback_barrier_arrive = 0x205,
  jompt_callback_barrier_register = 0x206,
  jompt_callback_completer_count = 0x207,
  jompt_callback_lock_nesting = 0x208, /* For Java tools only. */
  jompt_callback_resource_taken = 0x209,
  jompt_callback_resource_returned = 0x20a,
  jompt_callback_thread_start = 0x20b, /* For Java tools only. */
  jompt_callback_hand_off = 0x20c,     /* For Java tools only. */
  jompt_callback_stream_size = 0x20d   /* For Java tools only. */
};

/* Strings are valid until the callback returns. */

/* A ForkJoinPool or an executor is first seen, or has terminated. */
typedef void (*jompt_callback_pool_begin_t)(uint64_t pool_id, const char *name);
typedef void (*jompt_callback_pool_end_t)(uint64_t pool_id, const char *name);

/* The thread enters (ompt_scope_begin) or leaves a wait state or ompt_state_idle. */
typedef void (*jompt_callback_wait_t)(int endpoint, int state, ompt_wait_id_t wait_id);

/* A task has thrown. */
typedef void (*jompt_callback_task_failed_t)(ompt_data_t *task_data, const char *exception_class);

/*
 * The current task has read another's outcome. That task has usually ended, so this is a copy of
 * its data: compare it, but do not follow it as a pointer.
 */
typedef void (*jompt_callback_result_read_t)(ompt_data_t producer_data);

/* A party arrives at a CyclicBarrier or a Phaser, whether or not it goes on to wait. */
typedef void (*jompt_callback_barrier_arrive_t)(ompt_wait_id_t barrier, int phase, int deregisters);

/* The thread adds parties to a Phaser. */
typedef void (*jompt_callback_barrier_register_t)(ompt_wait_id_t barrier, int parties);

/* The current task counts down a CountedCompleter. The last one runs its onCompletion. */
typedef void (*jompt_callback_completer_count_t)(uint64_t completer_id, int last);

/* The thread takes or gives back units of a resource: a Semaphore's permits, or a connection. */
typedef void (*jompt_callback_resource_taken_t)(ompt_wait_id_t resource, int units);
typedef void (*jompt_callback_resource_returned_t)(ompt_wait_id_t resource, int units);

#endif
