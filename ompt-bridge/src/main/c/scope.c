#include "scope.h"

#include "construct.h"
#include "region.h"
#include "task.h"

struct record *scope_new(struct thread *thread, enum scope_kind kind, int flags) {
  struct record *record = record_new(&thread->cache, kind, flags);
  if (record == NULL) {
    thread->tool->dropped++;
  }
  return record;
}

void scope_push(struct thread *thread, struct record *scope) {
  if (scope == NULL) {
    thread->lost_scopes++;
    return;
  }
  struct record *task = current_task(thread);
  scope->outer_enter_frame = task == NULL ? NULL : task->task.frame.enter_frame.ptr;
  scope->outer = thread->scope;
  thread->scope = scope;
}

struct record *scope_open(struct thread *thread, enum scope_kind kind, int flags) {
  struct record *scope = thread->lost_scopes == 0 ? scope_new(thread, kind, flags) : NULL;
  scope_push(thread, scope);
  return scope;
}

void scope_pop(struct thread *thread) {
  struct record *scope = thread->scope;
  struct record *task = current_task(thread);
  if (task != NULL) {
    task->task.frame.enter_frame.ptr = scope->outer_enter_frame;
  }
  thread->scope = scope->outer;
  record_free(&thread->cache, scope);
}

static void close_innermost(struct thread *thread) {
  struct record *scope = thread->scope;
  switch (scope->kind) {
    case SCOPE_ROOT_TASK:
      root_task_end(thread, scope);
      break;
    case SCOPE_MEMBER:
      member_end(thread, scope);
      break;
    case SCOPE_TASK:
      task_return(thread, scope, ompt_task_cancel);
      break;
    case SCOPE_REGION:
      region_end(thread, scope);
      break;
    case SCOPE_SYNC:
    case SCOPE_SYNC_WAIT:
    case SCOPE_WORK:
    case SCOPE_MASKED:
      construct_end(thread, scope);
      break;
  }
  scope_pop(thread);
}

struct record *scope_reach(struct thread *thread, enum scope_kind kind) {
  if (thread->lost_scopes > 0) {
    thread->lost_scopes--;
    return NULL;
  }
  struct record *scope = thread->scope;
  while (scope != NULL && scope->kind != kind) {
    scope = scope->outer;
  }
  /* There are some inside it only if an end went missing, as in a StackOverflowError. */
  while (scope != NULL && thread->scope != scope) {
    close_innermost(thread);
  }
  return scope;
}

void scope_close(struct thread *thread, enum scope_kind kind) {
  if (scope_reach(thread, kind) != NULL) {
    close_innermost(thread);
  }
}

void scope_close_all(struct thread *thread) {
  thread->lost_scopes = 0;
  while (thread->scope != NULL) {
    close_innermost(thread);
  }
}
