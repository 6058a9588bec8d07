/* A tool that registers task_create and sync_region only after initialize has returned.
 * It also counts the units of resources. */
#include <omp-tools.h>
#include <stdatomic.h>
#include <stdio.h>

#include "jompt-tools.h"

static ompt_set_callback_t set_callback;
static atomic_int tasks, tasks_with_site, regions, regions_with_site, taken, returned;

static void on_resource_taken(ompt_wait_id_t resource, int units) { taken += resource ? units : 0; }

static void on_resource_returned(ompt_wait_id_t, int units) { returned += units; }

static void on_task_create(ompt_data_t *, const ompt_frame_t *, ompt_data_t *, int, int,
                           const void *site) {
  tasks++;
  tasks_with_site += site != NULL;
}

static void on_sync_region(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *,
                           ompt_data_t *, const void *site) {
  if (kind == ompt_sync_region_taskwait && endpoint == ompt_scope_begin) {
    regions++;
    regions_with_site += site != NULL;
  }
}

static void on_thread_begin(ompt_thread_t, ompt_data_t *) {
  set_callback(ompt_callback_task_create, (ompt_callback_t)on_task_create);
  set_callback(ompt_callback_sync_region, (ompt_callback_t)on_sync_region);
}

static int initialize(ompt_function_lookup_t lookup, int, ompt_data_t *) {
  set_callback = (ompt_set_callback_t)lookup("ompt_set_callback");
  set_callback(ompt_callback_thread_begin, (ompt_callback_t)on_thread_begin);
  set_callback((ompt_callbacks_t)jompt_callback_resource_taken, (ompt_callback_t)on_resource_taken);
  set_callback((ompt_callbacks_t)jompt_callback_resource_returned,
               (ompt_callback_t)on_resource_returned);
  return 1;
}

static void finalize(ompt_data_t *) {
  printf("tasks=%d\ntasks_with_site=%d\n", tasks, tasks_with_site);
  printf("regions=%d\nregions_with_site=%d\n", regions, regions_with_site);
  printf("taken=%d\nreturned=%d\n", taken, returned);
  fflush(stdout);
}

ompt_start_tool_result_t *ompt_start_tool(unsigned, const char *) {
  static ompt_start_tool_result_t result = {initialize, finalize, {0}};
  return &result;
}
