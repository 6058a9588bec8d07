/*
 * Frames. The JVM does not say where a Java frame lies, so a frame is the address of the bridge's
 * own at the moment when the task starts or calls the runtime: a little deeper than the true one.
 * It is then moved, if need be, to keep the order that tools rely on: on one thread, each frame
 * lies below all that were set before it.
 */
#pragma once

#include "record.h"

static inline void frame_init(ompt_frame_t *frame) {
  int flags = ompt_frame_runtime | ompt_frame_stackaddress;
  *frame = (ompt_frame_t){.exit_frame_flags = flags, .enter_frame_flags = flags};
}

static inline void *frame_below(void *limit) {
  uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  return (void *)(limit == NULL || here < (uintptr_t)limit ? here : (uintptr_t)limit - 16);
}

/* Returns the deepest frame that is set on a task or beneath it. */
static inline void *frame_deepest(const struct record *task) {
  for (; task != NULL; task = task->task.beneath) {
    const ompt_frame_t *frame = &task->task.frame;
    if (frame->enter_frame.ptr != NULL) {
      return frame->enter_frame.ptr;
    }
    if (frame->exit_frame.ptr != NULL) {
      return frame->exit_frame.ptr;
    }
  }
  return NULL;
}

/* The task's own code starts. */
static inline void frame_set_exit(struct record *task) {
  task->task.frame.exit_frame.ptr = frame_below(frame_deepest(task->task.beneath));
}

/* The task's own code calls the runtime. A member in its join barrier has no code left to do so. */
static inline void frame_set_enter(struct record *task) {
  ompt_frame_t *frame = &task->task.frame;
  bool has_code = frame->exit_frame.ptr != NULL || task->kind == SCOPE_ROOT_TASK;
  if (has_code && frame->enter_frame.ptr == NULL) {
    frame->enter_frame.ptr = frame_below(frame->exit_frame.ptr);
  }
}
