/*
 * The part of OMPT's binary interface (OpenMP 5.2) that the bridge uses, so that building it needs
 * no omp-tools.h. A test compiles the whole bridge against the real header as well, with
 * JOMPT_USE_OMP_TOOLS_H, and compares the numbers and layouts.
 */
#pragma once

#ifdef JOMPT_USE_OMP_TOOLS_H
#include <omp-tools.h>
#else

#include <stddef.h>
#include <stdint.h>

/* Enums are ints here. Most of their values come from Java and pass through. */
typedef int ompt_callbacks_t;
typedef int ompt_set_result_t;

enum {
  ompt_callback_thread_begin = 1,
  ompt_callback_thread_end = 2,
  ompt_callback_parallel_begin = 3,
  ompt_callback_parallel_end = 4,
  ompt_callback_task_create = 5,
  ompt_callback_task_schedule = 6,
  ompt_callback_implicit_task = 7,
  ompt_callback_control_tool = 11,
  ompt_callback_sync_region_wait = 16,
  ompt_callback_mutex_released = 17,
  ompt_callback_dependences = 18,
  ompt_callback_task_dependence = 19,
  ompt_callback_work = 20,
  ompt_callback_masked = 21,
  ompt_callback_sync_region = 23,
  ompt_callback_lock_init = 24,
  ompt_callback_lock_destroy = 25,
  ompt_callback_mutex_acquire = 26,
  ompt_callback_mutex_acquired = 27,
  ompt_callback_nest_lock = 28,
  ompt_callback_cancel = 30,
  ompt_callback_dispatch = 32,
  ompt_callback_error = 37,

  ompt_set_error = 0,
  ompt_set_never = 1,

  ompt_thread_initial = 1,
  ompt_thread_worker = 2,
  ompt_thread_other = 3,

  ompt_scope_begin = 1,
  ompt_scope_end = 2,

  ompt_task_initial = 0x1,
  ompt_task_implicit = 0x2,
  ompt_task_explicit = 0x4,

  ompt_task_cancel = 3,
  ompt_task_switch = 7,

  ompt_sync_region_barrier_implicit_parallel = 9,
  ompt_mutex_critical = 5,
  ompt_mutex_atomic = 6,
  ompt_dispatch_section = 2,
  ompt_dependence_type_in = 1,
  ompt_dependence_type_out = 2,

  ompt_frame_runtime = 0x00,
  ompt_frame_stackaddress = 0x30,

  ompt_state_work_serial = 0x000,
  ompt_state_work_parallel = 0x001,
  ompt_state_wait_barrier_implicit_parallel = 0x011,
  ompt_state_wait_barrier_explicit = 0x014,
  ompt_state_wait_taskwait = 0x020,
  ompt_state_wait_taskgroup = 0x021,
  ompt_state_wait_lock = 0x041,
  ompt_state_wait_critical = 0x042,
  ompt_state_wait_atomic = 0x043,
  ompt_state_wait_ordered = 0x044,
  ompt_state_idle = 0x100,
  ompt_state_overhead = 0x101,
  ompt_state_undefined = 0x102,
};

typedef uint64_t ompt_id_t;
typedef uint64_t ompt_wait_id_t;

typedef union {
  uint64_t value;
  void *ptr;
} ompt_data_t;

typedef struct {
  ompt_data_t exit_frame;
  ompt_data_t enter_frame;
  int exit_frame_flags;
  int enter_frame_flags;
} ompt_frame_t;

typedef struct {
  ompt_data_t variable;
  int dependence_type;
} ompt_dependence_t;

typedef struct {
  uint64_t start;
  uint64_t iterations;
} ompt_dispatch_chunk_t;

typedef void (*ompt_callback_t)(void);
typedef void (*ompt_interface_fn_t)(void);
typedef ompt_interface_fn_t (*ompt_function_lookup_t)(const char *name);

typedef struct {
  int (*initialize)(ompt_function_lookup_t lookup, int initial_device, ompt_data_t *tool_data);
  void (*finalize)(ompt_data_t *tool_data);
  ompt_data_t tool_data;
} ompt_start_tool_result_t;

typedef void (*ompt_callback_thread_begin_t)(int type, ompt_data_t *thread);
typedef void (*ompt_callback_thread_end_t)(ompt_data_t *thread);
typedef void (*ompt_callback_parallel_begin_t)(ompt_data_t *task, const ompt_frame_t *frame,
                                               ompt_data_t *region, unsigned requested, int flags,
                                               const void *site);
typedef void (*ompt_callback_parallel_end_t)(ompt_data_t *region, ompt_data_t *task, int flags,
                                             const void *site);
typedef void (*ompt_callback_task_create_t)(ompt_data_t *parent, const ompt_frame_t *frame,
                                            ompt_data_t *task, int flags, int has_dependences,
                                            const void *site);
typedef void (*ompt_callback_task_schedule_t)(ompt_data_t *prior, int status, ompt_data_t *next);
typedef void (*ompt_callback_implicit_task_t)(int endpoint, ompt_data_t *region, ompt_data_t *task,
                                              unsigned size, unsigned index, int flags);
typedef int (*ompt_callback_control_tool_t)(uint64_t command, uint64_t modifier, void *argument,
                                            const void *site);
typedef void (*ompt_callback_dependences_t)(ompt_data_t *task, const ompt_dependence_t *list,
                                            int count);
typedef void (*ompt_callback_task_dependence_t)(ompt_data_t *source, ompt_data_t *sink);
typedef void (*ompt_callback_work_t)(int kind, int endpoint, ompt_data_t *region,
                                     ompt_data_t *task, uint64_t count, const void *site);
typedef void (*ompt_callback_masked_t)(int endpoint, ompt_data_t *region, ompt_data_t *task,
                                       const void *site);
typedef void (*ompt_callback_sync_region_t)(int kind, int endpoint, ompt_data_t *region,
                                            ompt_data_t *task, const void *site);
typedef void (*ompt_callback_mutex_acquire_t)(int kind, unsigned hint, unsigned implementation,
                                              ompt_wait_id_t id, const void *site);
typedef void (*ompt_callback_mutex_t)(int kind, ompt_wait_id_t id, const void *site);
typedef void (*ompt_callback_nest_lock_t)(int endpoint, ompt_wait_id_t id, const void *site);
typedef void (*ompt_callback_cancel_t)(ompt_data_t *task, int flags, const void *site);
typedef void (*ompt_callback_dispatch_t)(ompt_data_t *region, ompt_data_t *task, int kind,
                                         ompt_data_t instance);

#endif
