/* The events of regions and of their members' implicit tasks. */
#pragma once

#include "thread.h"

handle_t region_begin(struct thread *thread, int requested_size, int flags, const void *site);
void region_end(struct thread *thread, struct record *region);

/* If the region has ended or was never shown, the tool is not shown the member either. */
void member_begin(struct thread *thread, handle_t region, int size, int index);
void member_end(struct thread *thread, struct record *member);

/* What a task's events bind to. */
struct binding {
  ompt_data_t *region;
  int thread_num;
};

/*
 * Returns the innermost region around a task that has not ended, or else its thread's implicit
 * one. The owner is the thread that runs the task. Async-signal-safe.
 */
struct binding region_binding(struct thread *self, struct thread *owner, struct record *task);
