/* Registers callbacks that do nothing, to measure what delivering them costs. */
#include "ompt_abi.h"

static void nothing(void) {}

static int initialize(ompt_function_lookup_t lookup, int, ompt_data_t *) {
  static const int wanted[] = {ompt_callback_task_create,    ompt_callback_task_schedule,
                               ompt_callback_sync_region,    ompt_callback_sync_region_wait,
                               ompt_callback_mutex_acquire,  ompt_callback_mutex_acquired,
                               ompt_callback_mutex_released};
  int (*set_callback)(int, ompt_callback_t) = (__typeof__(set_callback))lookup("ompt_set_callback");
  for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
    set_callback(wanted[i], nothing);
  }
  return 1;
}

ompt_start_tool_result_t *ompt_start_tool(unsigned, const char *) {
  static ompt_start_tool_result_t result = {initialize, NULL, {0}};
  return &result;
}
