/* Looks up every entry point that the header lists, and prints what they answer in serial code. */
#include <omp-tools.h>
#include <stdio.h>

static ompt_function_lookup_t lookup;

#define CALL(name, ...) ((ompt_##name##_t)lookup("ompt_" #name))(__VA_ARGS__)
#define SHOW(label, value) printf(label "=%ld\n", (long)(value))

static int on_control_tool(uint64_t command, uint64_t modifier, void *argument, const void *) {
  int number, size, flags;
  const char *name;
  void *address;
  size_t bytes;
  uint64_t id;
  ompt_data_t *outer, *region, *task;
  ompt_frame_t *frame;
  ompt_callback_t callback = NULL;

  for (number = ompt_state_undefined; CALL(enumerate_states, number, &number, &name);) {
    printf("%s=%d\n", name, number);
  }
  for (number = ompt_mutex_impl_none; CALL(enumerate_mutex_impls, number, &number, &name);) {
    printf("%s=%d\n", name, number);
  }
  SHOW("own_callback", CALL(get_callback, ompt_callback_control_tool, &callback) &&
                           callback == (ompt_callback_t)on_control_tool);
  SHOW("other_callback", CALL(get_callback, ompt_callback_work, &callback));
  SHOW("late_mutex_callback", CALL(set_callback, ompt_callback_mutex_acquire, NULL));
  SHOW("state", CALL(get_state, &id));
  SHOW("region_0", CALL(get_parallel_info, 0, &outer, &size));
  SHOW("team_size", size);
  SHOW("region_1", CALL(get_parallel_info, 1, &region, &size));
  SHOW("region_-1", CALL(get_parallel_info, -1, &region, &size));
  SHOW("task_0", CALL(get_task_info, 0, &flags, &task, &frame, &region, &number));
  SHOW("task_flags", flags);
  SHOW("task_is_in_region_0", region == outer);
  SHOW("thread_num", number);
  SHOW("task_1", CALL(get_task_info, 1, NULL, NULL, NULL, NULL, NULL));
  SHOW("task_memory", CALL(get_task_memory, &address, &bytes, 0));
  SHOW("thread_data", CALL(get_thread_data) != NULL);
  id = CALL(get_unique_id);
  SHOW("ids_differ", id != 0 && id != CALL(get_unique_id));
  SHOW("has_procs", CALL(get_num_procs) > 0 && CALL(get_proc_id) >= 0);
  SHOW("places", CALL(get_num_places));
  SHOW("place_procs", CALL(get_place_proc_ids, 0, 1, &number));
  SHOW("place", CALL(get_place_num));
  SHOW("partition", CALL(get_partition_place_nums, 1, &number));
  SHOW("devices", CALL(get_num_devices));
  SHOW("in_target", CALL(get_target_info, &id, &id, &id));
  fflush(stdout);
  return (int)(command + modifier + (uintptr_t)argument);
}

static int initialize(ompt_function_lookup_t function, int, ompt_data_t *) {
  lookup = function;
  int found = 0;
#define COUNT(name) found += lookup(#name) != NULL;
  FOREACH_OMPT_INQUIRY_FN(COUNT)
  SHOW("entry_points", found);
  SHOW("unknown_entry_point", lookup("ompt_nothing") != NULL);
  SHOW("set_control_tool",
       CALL(set_callback, ompt_callback_control_tool, (ompt_callback_t)on_control_tool));
  SHOW("set_task_dependence", CALL(set_callback, ompt_callback_task_dependence, NULL));
  SHOW("set_target", CALL(set_callback, ompt_callback_target, NULL));
  SHOW("set_flush", CALL(set_callback, ompt_callback_flush, NULL));
  SHOW("set_nonsense", CALL(set_callback, 99, NULL));
  return 1;
}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t result = {initialize, NULL, {0}};
  printf("version=%u\nruntime=%.5s\n", version, runtime);
  return &result;
}
