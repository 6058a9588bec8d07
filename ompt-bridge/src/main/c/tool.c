#include "tool.h"

#include <dlfcn.h>

#include "entry_points.h"
#include "last_call.h"
#include "patience.h"
#include "thread.h"

enum { OPENMP_5_2 = 202111, INITIAL_DEVICE = 0 };

typedef ompt_start_tool_result_t *(*start_tool_t)(unsigned omp_version, const char *runtime);

struct tool tools[MAX_TOOLS];
static int tool_count; /* Java starts one tool at a time. */

static bool was_started(void *library) {
  for (int i = 0; i < tool_count; i++) {
    if (tools[i].library == library) {
      return true;
    }
  }
  return false;
}

static int refuse(const char **reason, const char *text) {
  *reason = text;
  return -1;
}

/* No library is ever unloaded: its constructors may have left threads or handlers behind. */
int tool_start(const char *path, const char *runtime_version, const char **reason) {
  if (tool_count == MAX_TOOLS) {
    return refuse(reason, "one JVM can have at most 8 native tools");
  }
  /* RTLD_NOW makes an unresolved symbol an error here, not the JVM's death at its first use. */
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (library == NULL) {
    return refuse(reason, dlerror());
  }
  if (was_started(library)) {
    return refuse(reason, "it has been started before, and an OMPT tool starts once in a process");
  }
  start_tool_t start_tool = (start_tool_t)dlsym(library, "ompt_start_tool");
  if (start_tool == NULL) {
    return refuse(reason, "it has no ompt_start_tool, so it is not an OMPT tool");
  }
  struct tool *tool = &tools[tool_count];
  tool->start = start_tool(OPENMP_5_2, runtime_version);
  if (tool->start == NULL) {
    return refuse(reason, "it declined (ompt_start_tool returned NULL)");
  }
  if (tool->start->initialize == NULL) {
    return refuse(reason, "its ompt_start_tool gave no initialize function");
  }
  if (pthread_key_create(&tool->thread_key, thread_exiting) != 0) {
    return refuse(reason, "the process is out of thread-local keys");
  }
  tool->library = library;
  return tool_count++;
}

static void unregister_callbacks(struct tool *tool) {
  for (int slot = 0; slot < CALLBACK_SLOTS; slot++) {
    atomic_store(&tool->callbacks[slot], NULL);
  }
}

bool tool_initialize(struct tool *tool) {
  ompt_function_lookup_t lookup = entry_points_of((int)(tool - tools));
  bool accepted = tool->start->initialize(lookup, INITIAL_DEVICE, &tool->start->tool_data) != 0;
  if (!accepted) {
    unregister_callbacks(tool);
  }
  atomic_store(&tool->phase, accepted ? TOOL_ACTIVE : TOOL_FINISHED);
  return accepted;
}

/* The JVM must not exit under a finalize that another thread is still running. */
static void await_finisher(struct tool *tool) {
  if (pthread_equal(tool->finisher, pthread_self()) || thread_in_callback(tool)) {
    return;
  }
  struct patience patience = {0};
  while (atomic_load(&tool->phase) == TOOL_FINISHING && patience_wait(&patience)) {
  }
}

void tool_finish(struct tool *tool) {
  enum tool_phase active = TOOL_ACTIVE;
  if (!atomic_compare_exchange_strong(&tool->phase, &active, TOOL_FINISHING)) {
    await_finisher(tool);
    return;
  }
  tool->finisher = pthread_self();
  tool->unended_threads = last_call(tool);
  unregister_callbacks(tool);
  thread_lend_data_to_finalizer(tool);
  if (tool->start->finalize != NULL) {
    tool->start->finalize(&tool->start->tool_data);
  }
  atomic_store(&tool->phase, TOOL_FINISHED);
}
