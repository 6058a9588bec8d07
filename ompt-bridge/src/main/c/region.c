#include "region.h"

#include "frame.h"
#include "scope.h"
#include "task.h"

handle_t region_begin(struct thread *thread, int requested_size, int flags, const void *site) {
  struct record *region = scope_open(thread, SCOPE_REGION, flags);
  if (region == NULL) {
    return NO_HANDLE;
  }
  struct record *caller = current_task(thread);
  region->region.caller = caller;
  atomic_store_explicit(&region->primary, thread, memory_order_release);
  region->region.site = site;
  atomic_store_explicit(&region->region.size, requested_size, memory_order_relaxed);
  frame_set_enter(caller);
  FIRE(thread->tool, ompt_callback_parallel_begin, &caller->data, &caller->task.frame,
       &region->data, requested_size, flags, site);
  return record_handle(region);
}

void region_end(struct thread *thread, struct record *region) {
  thread_return_loans(thread);
  record_end(region);
  FIRE(thread->tool, ompt_callback_parallel_end, &region->data, &region->region.caller->data,
       region->flags, region->region.site);
}

static void grow_team(struct region *region, int size) {
  int known = atomic_load(&region->size);
  while (known < size && !atomic_compare_exchange_weak(&region->size, &known, size)) {
  }
}

void member_begin(struct thread *thread, handle_t handle, int size, int index) {
  struct record *member = scope_open(thread, SCOPE_MEMBER, ompt_task_implicit);
  if (member == NULL) {
    return;
  }
  struct record *region = thread_borrow(thread, handle);
  member->task.region = region == NULL ? NO_HANDLE : handle;
  if (region == NULL) {
    return;
  }
  grow_team(&region->region, size);
  frame_init(&member->task.frame);
  member->task.index = index;
  task_make_current(thread, member);
  FIRE(thread->tool, ompt_callback_implicit_task, ompt_scope_begin, &region->data, &member->data,
       size, index, ompt_task_implicit);
  frame_set_exit(member);
}

void member_end(struct thread *thread, struct record *member) {
  if (member->task.region == NO_HANDLE) {
    return;
  }
  member->task.frame.exit_frame.ptr = NULL;
  FIRE(thread->tool, ompt_callback_implicit_task, ompt_scope_end, NULL, &member->data, 0,
       member->task.index, ompt_task_implicit);
  task_resume_beneath(thread);
}

struct binding region_binding(struct thread *self, struct thread *owner, struct record *task) {
  struct record *member = task->task.member;
  for (; member->kind == SCOPE_MEMBER; member = member->task.beneath->task.member) {
    struct record *region = thread_borrow(self, member->task.region);
    if (region != NULL) {
      return (struct binding){&region->data, member->task.index};
    }
  }
  return (struct binding){&owner->root_region, member->task.index};
}
