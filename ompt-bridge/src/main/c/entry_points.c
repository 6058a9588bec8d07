#include "entry_points.h"

#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "inquiry.h"
#include "thread.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

struct named_value {
  int value;
  const char *name;
};

#define NAMED(constant) {constant, #constant}

/* In both lists, the first entry is the value from which a tool starts to enumerate. */
static const struct named_value states[] = {
    NAMED(ompt_state_undefined),
    NAMED(ompt_state_work_serial),
    NAMED(ompt_state_work_parallel),
    NAMED(ompt_state_wait_barrier_implicit_parallel),
    NAMED(ompt_state_wait_barrier_explicit),
    NAMED(ompt_state_wait_taskwait),
    NAMED(ompt_state_wait_taskgroup),
    NAMED(ompt_state_wait_lock),
    NAMED(ompt_state_wait_critical),
    NAMED(ompt_state_wait_atomic),
    NAMED(ompt_state_wait_ordered),
    NAMED(ompt_state_idle),
    NAMED(ompt_state_overhead),
    NAMED(jompt_state_wait_condition),
    NAMED(jompt_state_wait_latch),
    NAMED(jompt_state_wait_semaphore),
    NAMED(jompt_state_wait_sleep),
    NAMED(jompt_state_wait_park),
    NAMED(jompt_state_wait_io),
};

static const struct named_value mutex_implementations[] = {
    {0, "ompt_mutex_impl_none"},
    {1, "jompt_mutex_impl_exclusive"},
    {2, "jompt_mutex_impl_shared"},
};

static int enumerate(const struct named_value *list, size_t count, int current, int *next,
                     const char **next_name) {
  for (size_t i = 0; i + 1 < count; i++) {
    if (list[i].value == current) {
      *next = list[i + 1].value;
      *next_name = list[i + 1].name;
      return 1;
    }
  }
  return 0;
}

static int enumerate_states(int current, int *next, const char **name) {
  return enumerate(states, COUNT(states), current, next, name);
}

static int enumerate_mutex_impls(int current, int *next, const char **name) {
  return enumerate(mutex_implementations, COUNT(mutex_implementations), current, next, name);
}

static ompt_set_result_t set_callback(struct tool *tool, int number, ompt_callback_t callback) {
  int slot = callback_slot(number);
  if (slot < 0 || tool->phase > TOOL_ACTIVE) {
    return ompt_set_error;
  }
  if (tool->answers[slot] <= ompt_set_never) {
    return ompt_set_never;
  }
  tool->callbacks[slot] = callback;
  return tool->answers[slot];
}

static int get_callback(struct tool *tool, int number, ompt_callback_t *result) {
  ompt_callback_t callback = callback_slot(number) < 0 ? NULL : tool_callback(tool, number);
  if (callback != NULL) {
    *result = callback;
  }
  return callback != NULL;
}

/* A thread takes ids in blocks, or every call would write to memory that all threads share. */
static uint64_t get_unique_id(struct tool *tool) {
  enum { BLOCK_BITS = 40 };
  static _Atomic uint64_t blocks;
  static _Atomic uint64_t last_id_of_strangers;
  struct thread *thread = thread_current(tool);
  if (thread == NULL) {
    return ++last_id_of_strangers;
  }
  if (thread->last_id == 0) {
    uint64_t none = 0;
    atomic_compare_exchange_strong(&thread->last_id, &none, ++blocks << BLOCK_BITS);
  }
  return ++thread->last_id;
}

static int get_num_procs(void) {
  cpu_set_t processors;
  if (sched_getaffinity(0, sizeof processors, &processors) != 0) {
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
  }
  return CPU_COUNT(&processors);
}

/* A JVM binds no thread to a place, has no devices, and keeps a task's data on its heap. */

static int get_num_places(void) { return 0; }

static int get_place_proc_ids(int place, int size, int *ids) {
  (void)place, (void)size, (void)ids;
  return 0;
}

static int get_place_num(void) { return -1; }

static int get_partition_place_nums(int size, int *places) {
  (void)size, (void)places;
  return 0;
}

static int get_num_devices(void) { return 0; }

static int get_target_info(uint64_t *device, ompt_id_t *target, ompt_id_t *operation) {
  (void)device, (void)target, (void)operation;
  return 0;
}

static int get_task_memory(void **address, size_t *size, int block) {
  (void)block;
  *address = NULL;
  *size = 0;
  return 0;
}

struct entry_point {
  const char *name;
  ompt_interface_fn_t function;
};

#define ENTRY(name, function) {"ompt_" #name, (ompt_interface_fn_t)function}

static const struct entry_point shared_entry_points[] = {
    ENTRY(enumerate_states, enumerate_states),
    ENTRY(enumerate_mutex_impls, enumerate_mutex_impls),
    ENTRY(get_num_procs, get_num_procs),
    ENTRY(get_proc_id, sched_getcpu),
    ENTRY(get_num_places, get_num_places),
    ENTRY(get_place_proc_ids, get_place_proc_ids),
    ENTRY(get_place_num, get_place_num),
    ENTRY(get_partition_place_nums, get_partition_place_nums),
    ENTRY(get_num_devices, get_num_devices),
    ENTRY(get_target_info, get_target_info),
    ENTRY(get_task_memory, get_task_memory),
};

static ompt_interface_fn_t find(const struct entry_point *list, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++) {
    if (strcmp(list[i].name, name) == 0) {
      return list[i].function;
    }
  }
  return NULL;
}

/* No entry point takes the tool as an argument, so each tool gets its own copy of these. */
#define ENTRY_POINTS_OF_TOOL(n)                                                                  \
  static ompt_set_result_t set_callback_##n(ompt_callbacks_t number, ompt_callback_t callback) { \
    return set_callback(&tools[n], number, callback);                                            \
  }                                                                                              \
  static int get_callback_##n(ompt_callbacks_t number, ompt_callback_t *callback) {              \
    return get_callback(&tools[n], number, callback);                                            \
  }                                                                                              \
  static uint64_t get_unique_id_##n(void) { return get_unique_id(&tools[n]); }                   \
  static ompt_data_t *get_thread_data_##n(void) { return inquire_thread_data(&tools[n]); }       \
  static int get_state_##n(ompt_wait_id_t *id) { return inquire_state(&tools[n], id); }          \
  static int get_parallel_info_##n(int level, ompt_data_t **region, int *size) {                 \
    return inquire_parallel(&tools[n], level, region, size);                                     \
  }                                                                                              \
  static int get_task_info_##n(int level, int *flags, ompt_data_t **task, ompt_frame_t **frame,  \
                               ompt_data_t **region, int *thread_num) {                          \
    return inquire_task(&tools[n], level, flags, task, frame, region, thread_num);               \
  }                                                                                              \
  static void finalize_tool_##n(void) { tool_finish(&tools[n]); }                                \
  static ompt_interface_fn_t lookup_##n(const char *name) {                                      \
    static const struct entry_point own[] = {                                                    \
        ENTRY(set_callback, set_callback_##n),                                                   \
        ENTRY(get_callback, get_callback_##n),                                                   \
        ENTRY(get_unique_id, get_unique_id_##n),                                                 \
        ENTRY(get_thread_data, get_thread_data_##n),                                             \
        ENTRY(get_state, get_state_##n),                                                         \
        ENTRY(get_parallel_info, get_parallel_info_##n),                                         \
        ENTRY(get_task_info, get_task_info_##n),                                                 \
        ENTRY(finalize_tool, finalize_tool_##n),                                                 \
    };                                                                                           \
    ompt_interface_fn_t found = find(own, COUNT(own), name);                                     \
    return found != NULL ? found : find(shared_entry_points, COUNT(shared_entry_points), name);  \
  }

ENTRY_POINTS_OF_TOOL(0)
ENTRY_POINTS_OF_TOOL(1)
ENTRY_POINTS_OF_TOOL(2)
ENTRY_POINTS_OF_TOOL(3)
ENTRY_POINTS_OF_TOOL(4)
ENTRY_POINTS_OF_TOOL(5)
ENTRY_POINTS_OF_TOOL(6)
ENTRY_POINTS_OF_TOOL(7)

ompt_function_lookup_t entry_points_of(int tool_number) {
  static const ompt_function_lookup_t lookups[MAX_TOOLS] = {
      lookup_0, lookup_1, lookup_2, lookup_3, lookup_4, lookup_5, lookup_6, lookup_7};
  return lookups[tool_number];
}
