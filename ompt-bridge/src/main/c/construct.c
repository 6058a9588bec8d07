#include "construct.h"

#include "frame.h"
#include "region.h"
#include "scope.h"

static bool is_sync(const struct record *construct) {
  return construct->kind == SCOPE_SYNC || construct->kind == SCOPE_SYNC_WAIT;
}

static bool is_join_barrier(const struct record *construct) {
  return is_sync(construct) && construct->flags == ompt_sync_region_barrier_implicit_parallel;
}

static ompt_data_t *bound_region(struct thread *thread) {
  return region_binding(thread, thread, current_task(thread)).region;
}

static void fire(struct thread *thread, struct record *construct, int endpoint,
                 ompt_data_t *region) {
  struct tool *tool = thread->tool;
  ompt_data_t *task = &current_task(thread)->data;
  const void *site = construct->construct.site;
  int kind = construct->flags;
  if (is_sync(construct)) {
    bool is_wait = construct->kind == SCOPE_SYNC_WAIT;
    int number = is_wait ? ompt_callback_sync_region_wait : ompt_callback_sync_region;
    FIRE_AS(ompt_callback_sync_region_t, tool, number, kind, endpoint, region, task, site);
  } else if (construct->kind == SCOPE_WORK) {
    FIRE(tool, ompt_callback_work, kind, endpoint, region, task, construct->construct.count, site);
  } else {
    FIRE(tool, ompt_callback_masked, endpoint, region, task, site);
  }
}

/* A join barrier belongs to its member's region and to no other, so without that it is left out. */
static void join_barrier_begin(struct thread *thread, struct record *barrier) {
  struct record *member = barrier->outer;
  while (member != NULL && member->kind != SCOPE_MEMBER) {
    member = member->outer;
  }
  struct record *region = member == NULL ? NULL : thread_borrow(thread, member->task.region);
  member = current_task(thread) == member ? member : NULL;
  if (member != NULL) {
    member->task.frame.exit_frame.ptr = NULL;
  }
  barrier->construct.shown = member != NULL && region != NULL;
  if (barrier->construct.shown) {
    barrier->construct.site = region->primary == thread ? region->region.site : NULL;
    fire(thread, barrier, ompt_scope_begin, &region->data);
  }
}

void construct_begin(struct thread *thread, enum scope_kind scope_kind, int kind, uint64_t count,
                     const void *site) {
  struct record *construct = scope_open(thread, scope_kind, kind);
  if (construct == NULL) {
    return;
  }
  construct->construct = (struct construct){.site = site, .count = count, .shown = true};
  if (is_join_barrier(construct)) {
    join_barrier_begin(thread, construct);
    return;
  }
  struct record *outer = construct->outer;
  if (scope_kind == SCOPE_SYNC_WAIT && site == NULL && outer->kind == SCOPE_SYNC) {
    construct->construct.site = outer->construct.site;
  }
  if (is_sync(construct)) {
    frame_set_enter(current_task(thread));
  }
  fire(thread, construct, ompt_scope_begin, bound_region(thread));
}

void construct_end(struct thread *thread, struct record *construct) {
  if (construct->construct.shown) {
    ompt_data_t *region = is_join_barrier(construct) ? NULL : bound_region(thread);
    fire(thread, construct, ompt_scope_end, region);
  }
}

void construct_dispatch(struct thread *thread, int kind, const void *site) {
  /* A stream does not say which elements a leaf covers. */
  ompt_dispatch_chunk_t chunk = {.start = 0, .iterations = 0};
  ompt_data_t instance = {.ptr = kind == ompt_dispatch_section ? (void *)site : &chunk};
  FIRE(thread->tool, ompt_callback_dispatch, bound_region(thread), &current_task(thread)->data,
       kind, instance);
}
