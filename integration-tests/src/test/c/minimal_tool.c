/* A tool that says when it starts and ends. Each macro gives it one way not to start. */
#include <stdio.h>

#include "ompt_abi.h"

#ifndef NAME
#define NAME "minimal"
#endif

void missing_function(void);

static int initialize(ompt_function_lookup_t, int, ompt_data_t *tool_data) {
#ifdef UNRESOLVED
  missing_function();
#endif
#ifdef DECLINE_IN_INITIALIZE
  (void)tool_data;
  return 0;
#else
  tool_data->value++;
  return 1;
#endif
}

static void finalize(ompt_data_t *tool_data) {
  printf(NAME " finalized with %d\n", (int)tool_data->value);
  fflush(stdout);
}

#ifdef NO_START_TOOL
#define ompt_start_tool some_other_function
#endif

ompt_start_tool_result_t *ompt_start_tool(unsigned, const char *) {
  static ompt_start_tool_result_t result = {initialize, finalize, {41}};
#ifdef DECLINE
  (void)result;
  return NULL;
#else
  return &result;
#endif
}
