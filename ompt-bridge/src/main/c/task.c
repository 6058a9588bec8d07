#include "task.h"

#include "frame.h"
#include "scope.h"

void task_make_current(struct thread *thread, struct record *task) {
  struct record *beneath = current_task(thread);
  task->task.beneath = beneath;
  task->task.member = task->kind == SCOPE_TASK ? beneath->task.member : task;
  atomic_store_explicit(&thread->task, task, memory_order_release);
}

void task_resume_beneath(struct thread *thread) {
  atomic_store_explicit(&thread->task, current_task(thread)->task.beneath, memory_order_release);
  atomic_signal_fence(memory_order_seq_cst);
}

/* The standard gives an initial task the index 1, unless it is a league's. */
static unsigned root_index(struct thread *thread, struct record *root) {
  return thread->type == ompt_thread_worker ? (unsigned)root->task.index : 1;
}

void root_task_begin(struct thread *thread, struct record *root, int index) {
  frame_init(&root->task.frame);
  root->task.region = NO_HANDLE;
  root->task.index = index;
  scope_push(thread, root);
  task_make_current(thread, root);
  FIRE(thread->tool, ompt_callback_thread_begin, thread->type, &thread->data);
  FIRE(thread->tool, ompt_callback_implicit_task, ompt_scope_begin, &thread->root_region,
       &root->data, thread->root_size, root_index(thread, root), ompt_task_initial);
}

void root_task_end(struct thread *thread, struct record *root) {
  FIRE(thread->tool, ompt_callback_implicit_task, ompt_scope_end, &thread->root_region,
       &root->data, 0, root_index(thread, root), ompt_task_initial);
  FIRE(thread->tool, ompt_callback_thread_end, &thread->data);
  task_resume_beneath(thread);
}

handle_t task_create(struct thread *thread, int flags, bool has_dependences, const void *site) {
  struct record *task = scope_new(thread, SCOPE_TASK, flags);
  if (task == NULL) {
    return NO_HANDLE;
  }
  frame_init(&task->task.frame);
  task->task.member = NULL;
  struct record *parent = current_task(thread);
  void *enter_frame = parent->task.frame.enter_frame.ptr;
  frame_set_enter(parent);
  FIRE(thread->tool, ompt_callback_task_create, &parent->data, &parent->task.frame, &task->data,
       flags, has_dependences, site);
  parent->task.frame.enter_frame.ptr = enter_frame;
  return record_handle(task);
}

void task_run(struct thread *thread, handle_t handle) {
  struct record *task = thread->lost_scopes == 0 ? record_find(handle) : NULL;
  scope_push(thread, task);
  if (task == NULL) {
    return;
  }
  struct record *prior = current_task(thread);
  frame_set_enter(prior);
  task_make_current(thread, task);
  frame_set_exit(task);
  FIRE(thread->tool, ompt_callback_task_schedule, &prior->data, ompt_task_switch, &task->data);
}

void task_return(struct thread *thread, struct record *task, int status) {
  record_end(task);
  task->task.frame.exit_frame.ptr = NULL;
  FIRE(thread->tool, ompt_callback_task_schedule, &task->data, status, &task->task.beneath->data);
  task_resume_beneath(thread);
}

void task_complete(struct thread *thread, int status) {
  struct record *task = scope_reach(thread, SCOPE_TASK);
  if (task != NULL) {
    task_return(thread, task, status);
    scope_pop(thread);
  }
}

void task_discard(struct thread *thread, handle_t handle) {
  struct record *task = record_find(handle);
  bool is_on_a_stack = task != NULL && task->task.member != NULL;
  if (task == NULL || is_on_a_stack) {
    return;
  }
  record_end(task);
  if (thread != NULL) {
    FIRE(thread->tool, ompt_callback_task_schedule, &task->data, ompt_task_cancel,
         &current_task(thread)->data);
  }
  record_free(thread != NULL ? &thread->cache : NULL, task);
}

ompt_data_t task_data(handle_t handle) {
  ompt_data_t data = {0};
  struct record *task = record_pin(handle);
  if (task != NULL) {
    data = task->data;
    record_unpin(task);
  }
  return data;
}

void task_cancel(struct thread *thread, handle_t handle, int flags, const void *site) {
  struct record *task = handle == NO_HANDLE ? current_task(thread) : record_find(handle);
  if (task != NULL) {
    FIRE(thread->tool, ompt_callback_cancel, &task->data, flags, site);
  }
}

void task_dependences(struct thread *thread, handle_t handle, const ompt_dependence_t *list,
                      int count) {
  struct record *task = record_pin(handle);
  if (task != NULL) {
    FIRE(thread->tool, ompt_callback_dependences, &task->data, list, count);
    record_unpin(task);
  }
}

/* As in OpenMP, only a dependence on a task that has not ended is an event. */
void task_dependence(struct thread *thread, handle_t source_handle, handle_t sink_handle) {
  struct record *source = record_pin(source_handle);
  if (source == NULL) {
    return;
  }
  struct record *sink = record_pin(sink_handle);
  if (sink != NULL) {
    FIRE(thread->tool, ompt_callback_task_dependence, &source->data, &sink->data);
    record_unpin(sink);
  }
  record_unpin(source);
}

void task_failed(struct thread *thread, handle_t handle, const char *exception_class) {
  struct record *task = handle == NO_HANDLE ? current_task(thread) : record_find(handle);
  if (task != NULL) {
    FIRE(thread->tool, jompt_callback_task_failed, &task->data, exception_class);
  }
}
