/*
 * An ordinary OMPT tool, for OpenMP and for jompt alike. It prints a line for each event:
 *
 *   ompt <tab> thread <tab> event <tab> task levels <tab> state <tab> codeptr_ra
 *
 * An event that starts with FAULT is a broken promise of the standard.
 */
#include <omp-tools.h>
#include <sched.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "jompt-tools.h"

#define ENDED UINT64_MAX

enum { COMMAND_END = 4, COMMAND_PROBE = 64 };

static ompt_function_lookup_t lookup;
static ompt_get_thread_data_t get_thread_data;
static ompt_get_task_info_t get_task_info;
static ompt_get_state_t get_state;
static ompt_get_unique_id_t get_unique_id;
static ompt_enumerate_states_t enumerate_states;

static atomic_int threads;
static _Thread_local uint64_t own_number;

static void say(const void *site, const char *format, ...);

#define CHECK(condition) ((condition) ? (void)0 : say(NULL, "FAULT %s: %s", __func__, #condition))

static const char *state_name(void) {
  int state = get_state(NULL);
  const char *name;
  for (int each = ompt_state_undefined; enumerate_states(each, &each, &name);) {
    if (each == state) {
      return strstr(name, "state_") + strlen("state_");
    }
  }
  return "undefined";
}

static void describe_levels(char *text, size_t size) {
  int flags;
  ompt_frame_t *frame;
  size_t used = 0;
  for (int level = 0; used < size && get_task_info(level, &flags, NULL, &frame, NULL, NULL) == 2;
       level++) {
    const char *kind = flags & ompt_task_initial    ? "initial"
                       : flags & ompt_task_implicit ? "implicit"
                                                    : "explicit";
    void *exit = frame->exit_frame.ptr;
    void *enter = frame->enter_frame.ptr;
    used += snprintf(text + used, size - used, "%s%s %c%c%s", level > 0 ? ", " : "", kind,
                     exit ? 'X' : '-', enter ? 'E' : '-', exit && enter > exit ? " FAULT" : "");
  }
}

static void say(const void *site, const char *format, ...) {
  char event[200], levels[400] = "", line[800];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(event, sizeof event, format, arguments);
  va_end(arguments);
  describe_levels(levels, sizeof levels);
  ompt_data_t *thread = get_thread_data();
  uint64_t number = thread == NULL ? 0 : thread->value;
  snprintf(line, sizeof line, "ompt\t%lu%s\t%s\t%s\t%s\t%lx\n", number,
           number == own_number ? "" : " FAULT: on another thread", event, levels, state_name(),
           (uintptr_t)site);
  fputs(line, stdout);
}

/* The OpenMP program calls this; the Java one gets here through control_tool. */
void probe(const char *label) { say(NULL, "probe %s", label); }

static const char *sign(ompt_scope_endpoint_t endpoint) {
  return endpoint == ompt_scope_begin ? "+" : "-";
}

static const char *sync_name(ompt_sync_region_t kind) {
  switch ((int)kind) {
    case ompt_sync_region_barrier_implicit_parallel: return "join_barrier";
    case ompt_sync_region_barrier_explicit: return "barrier";
    case ompt_sync_region_taskwait: return "taskwait";
    case ompt_sync_region_taskgroup: return "taskgroup";
    default: return "other";
  }
}

static const char *mutex_name(ompt_mutex_t kind) {
  static const char *names[] = {"",         "lock",   "test_lock", "nest_lock", "test_nest_lock",
                                "critical", "atomic", "ordered"};
  return names[kind];
}

static int is_alive(ompt_data_t *data) {
  return data != NULL && data->value != 0 && data->value != ENDED;
}

static void begin_life(ompt_data_t *data) {
  CHECK(data->value == 0);
  data->value = get_unique_id();
}

static void end_life(ompt_data_t *data) {
  CHECK(is_alive(data));
  data->value = ENDED;
}

static void on_thread_begin(ompt_thread_t type, ompt_data_t *thread) {
  static const char *types[] = {"", "initial", "worker", "other", "unknown"};
  CHECK(thread->value == 0 && own_number == 0 && thread == get_thread_data());
  thread->value = own_number = ++threads;
  say(NULL, "thread_begin %s", types[type]);
}

static void on_thread_end(ompt_data_t *thread) {
  CHECK(is_alive(thread));
  say(NULL, "thread_end");
}

static void on_parallel_begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *region,
                              unsigned requested, int flags, const void *site) {
  CHECK(is_alive(task) && frame->enter_frame.ptr != NULL && (flags & ompt_parallel_team));
  begin_life(region);
  say(site, "parallel_begin requested=%u", requested);
}

static void on_parallel_end(ompt_data_t *region, ompt_data_t *task, int, const void *site) {
  CHECK(is_alive(task));
  end_life(region);
  say(site, "parallel_end");
}

static void on_implicit_task(ompt_scope_endpoint_t endpoint, ompt_data_t *region,
                             ompt_data_t *task, unsigned size, unsigned index, int flags) {
  const char *kind = flags & ompt_task_initial ? "initial" : "implicit";
  if (endpoint == ompt_scope_end) {
    CHECK(region == NULL || is_alive(region));
    end_life(task);
    say(NULL, "%s- index=%u", kind, index);
    return;
  }
  if (flags & ompt_task_initial) {
    begin_life(region);
  }
  CHECK(is_alive(region) && (index < size || flags & ompt_task_initial));
  begin_life(task);
  say(NULL, "%s+ index=%u", kind, index);
}

static void on_task_create(ompt_data_t *parent, const ompt_frame_t *, ompt_data_t *task, int flags,
                           int has_dependences, const void *site) {
  CHECK(is_alive(parent) && (flags & ompt_task_explicit));
  begin_life(task);
  say(site, "task_create%s%s", flags & ompt_task_undeferred ? " undeferred" : "",
      has_dependences ? " dependent" : "");
}

static void on_task_schedule(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
  CHECK(is_alive(prior) && is_alive(next));
  if (status != ompt_task_switch) {
    end_life(prior);
  }
  ompt_data_t *current;
  get_task_info(0, NULL, &current, NULL, NULL, NULL);
  const char *cancelled = current == prior ? "cancel" : "discard";
  const char *ended = status == ompt_task_complete ? "complete" : cancelled;
  say(NULL, "task_%s", status == ompt_task_switch ? "switch" : ended);
}

static void scope(const char *name, const char *kind, ompt_scope_endpoint_t endpoint,
                  ompt_data_t *region, ompt_data_t *task, const void *site) {
  CHECK(is_alive(task) && (is_alive(region) || (region == NULL && endpoint == ompt_scope_end)));
  say(site, "%s%s%s", kind, name, sign(endpoint));
}

static void on_sync_region(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint,
                           ompt_data_t *region, ompt_data_t *task, const void *site) {
  scope("", sync_name(kind), endpoint, region, task, site);
}

static void on_sync_region_wait(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint,
                                ompt_data_t *region, ompt_data_t *task, const void *site) {
  scope("_wait", sync_name(kind), endpoint, region, task, site);
}

static void on_work(ompt_work_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *region,
                    ompt_data_t *task, uint64_t, const void *site) {
  const char *name = kind == ompt_work_sections          ? "sections"
                     : kind == ompt_work_single_executor ? "single_executor"
                     : kind == ompt_work_single_other    ? "single_other"
                                                         : "loop";
  scope("", name, endpoint, region, task, site);
}

static void on_masked(ompt_scope_endpoint_t endpoint, ompt_data_t *region, ompt_data_t *task,
                      const void *site) {
  scope("", "masked", endpoint, region, task, site);
}

static void on_dispatch(ompt_data_t *region, ompt_data_t *task, ompt_dispatch_t kind,
                        ompt_data_t instance) {
  CHECK(is_alive(region) && is_alive(task) && instance.ptr != NULL);
  say(NULL, "dispatch %s", kind == ompt_dispatch_section ? "section" : "chunk");
}

static void on_cancel(ompt_data_t *task, int flags, const void *site) {
  CHECK(is_alive(task));
  say(site, "cancel %s", flags & ompt_cancel_discarded_task ? "discarded" : "activated");
}

static void on_dependences(ompt_data_t *task, const ompt_dependence_t *list, int count) {
  CHECK(is_alive(task) && list[count - 1].dependence_type == ompt_dependence_type_out);
  say(NULL, "dependences %d", count);
}

static void on_task_dependence(ompt_data_t *source, ompt_data_t *sink) {
  CHECK(is_alive(source) && is_alive(sink));
  say(NULL, "task_dependence");
}

enum { MAX_LOCKS = 4096 };
static _Atomic ompt_wait_id_t known_locks[MAX_LOCKS];
static atomic_uint lock_count;

static int is_initialized(ompt_wait_id_t id) {
  for (unsigned i = 0; i < MAX_LOCKS && i < lock_count; i++) {
    if (known_locks[i] == id) {
      return 1;
    }
  }
  return 0;
}

static void on_lock_init(ompt_mutex_t kind, unsigned, unsigned, ompt_wait_id_t id,
                         const void *site) {
  say(site, "lock_init %s", mutex_name(kind));
  sched_yield(); /* Invites another thread's mutex_acquire to come too early. */
  known_locks[lock_count++ % MAX_LOCKS] = id;
}

static void on_mutex_acquire(ompt_mutex_t kind, unsigned, unsigned, ompt_wait_id_t id,
                             const void *site) {
  CHECK(id != 0 && (kind > ompt_mutex_test_nest_lock || is_initialized(id)));
  say(site, "mutex_acquire %s", mutex_name(kind));
}

#define MUTEX_CALLBACK(name)                                                   \
  static void on_##name(ompt_mutex_t kind, ompt_wait_id_t, const void *site) { \
    say(site, #name " %s", mutex_name(kind));                                  \
  }
MUTEX_CALLBACK(mutex_acquired)
MUTEX_CALLBACK(mutex_released)
MUTEX_CALLBACK(lock_destroy)

static void on_nest_lock(ompt_scope_endpoint_t endpoint, ompt_wait_id_t, const void *site) {
  say(site, "nest_lock%s", sign(endpoint));
}

static int on_control_tool(uint64_t command, uint64_t, void *argument, const void *) {
  if (command == COMMAND_PROBE) {
    probe(argument);
  } else if (command == COMMAND_END) {
    lookup("ompt_finalize_tool")();
  }
  return 0;
}

static void on_pool_begin(uint64_t, const char *name) { say(NULL, "pool_begin %s", name); }

static void on_pool_end(uint64_t, const char *name) { say(NULL, "pool_end %s", name); }

static void on_wait(int endpoint, int state, ompt_wait_id_t id) {
  ompt_wait_id_t inquired;
  CHECK(endpoint == ompt_scope_end || state == ompt_state_wait_barrier_implicit_parallel ||
        (get_state(&inquired) == state && inquired == id));
  say(NULL, "wait%s", sign(endpoint));
}

static void on_task_failed(ompt_data_t *task, const char *exception_class) {
  CHECK(is_alive(task));
  say(NULL, "task_failed %s", exception_class);
}

static void on_result_read(ompt_data_t producer) {
  CHECK(producer.value != 0);
  say(NULL, "result_read");
}

static void on_barrier_arrive(ompt_wait_id_t, int phase, int deregisters) {
  say(NULL, "barrier_arrive phase=%d deregisters=%d", phase, deregisters);
}

static void on_barrier_register(ompt_wait_id_t, int parties) {
  say(NULL, "barrier_register %d", parties);
}

static void on_completer_count(uint64_t, int) { say(NULL, "completer_count"); }

/* The assignment checks the callback's type against the header's. */
#define REGISTER_AS(type, prefix, name)                                                        \
  do {                                                                                         \
    type typed = on_##name;                                                                    \
    ompt_callbacks_t number = (ompt_callbacks_t)prefix##name;                                  \
    if (set_callback(number, (ompt_callback_t)typed) < ompt_set_sometimes) {                   \
      printf("ompt\t0\tFAULT cannot register " #name "\t\t\t0\n");                             \
    }                                                                                          \
  } while (0)
#define REGISTER(name) REGISTER_AS(ompt_callback_##name##_t, ompt_callback_, name)
#define REGISTER_EXTENSION(name) REGISTER_AS(jompt_callback_##name##_t, jompt_callback_, name)
#define LOOK_UP(name) name = (ompt_##name##_t)lookup("ompt_" #name)

static int initialize(ompt_function_lookup_t function, int, ompt_data_t *) {
  lookup = function;
  ompt_set_callback_t LOOK_UP(set_callback);
  LOOK_UP(get_thread_data);
  LOOK_UP(get_task_info);
  LOOK_UP(get_state);
  LOOK_UP(get_unique_id);
  LOOK_UP(enumerate_states);
  REGISTER(thread_begin);
  REGISTER(thread_end);
  REGISTER(parallel_begin);
  REGISTER(parallel_end);
  REGISTER(implicit_task);
  REGISTER(task_create);
  REGISTER(task_schedule);
  REGISTER(sync_region);
  REGISTER_AS(ompt_callback_sync_region_t, ompt_callback_, sync_region_wait);
  REGISTER(work);
  REGISTER(masked);
  REGISTER(dispatch);
  REGISTER(cancel);
  REGISTER(dependences);
  REGISTER(task_dependence);
  REGISTER_AS(ompt_callback_mutex_acquire_t, ompt_callback_, lock_init);
  REGISTER_AS(ompt_callback_mutex_t, ompt_callback_, lock_destroy);
  REGISTER(mutex_acquire);
  REGISTER_AS(ompt_callback_mutex_t, ompt_callback_, mutex_acquired);
  REGISTER_AS(ompt_callback_mutex_t, ompt_callback_, mutex_released);
  REGISTER(nest_lock);
  REGISTER(control_tool);
  if (getenv("LOG_EXTENSIONS") != NULL) {
    REGISTER_EXTENSION(pool_begin);
    REGISTER_EXTENSION(pool_end);
    REGISTER_EXTENSION(wait);
    REGISTER_EXTENSION(task_failed);
    REGISTER_EXTENSION(result_read);
    REGISTER_EXTENSION(barrier_arrive);
    REGISTER_EXTENSION(barrier_register);
    REGISTER_EXTENSION(completer_count);
  }
  setvbuf(stdout, NULL, _IOLBF, 0);
  return 1;
}

static void finalize(ompt_data_t *) { printf("ompt\t0\tfinalize\t\t\t0\n"); }

ompt_start_tool_result_t *ompt_start_tool(unsigned, const char *) {
  static ompt_start_tool_result_t result = {initialize, finalize, {0}};
  return &result;
}
