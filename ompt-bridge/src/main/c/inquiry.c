#include "inquiry.h"

#include "region.h"
#include "thread.h"

enum { NO_SUCH_LEVEL = 0, LEVEL_KNOWN = 2 };

/* Every result of an inquiry is optional. */
#define ANSWER(pointer, value) \
  do {                         \
    if (pointer != NULL) {     \
      *pointer = value;        \
    }                          \
  } while (0)

/*
 * A walk from the current task outwards. Below a member comes its region's caller, which may be on
 * another thread. That task and all beneath it stay as they are while the region lasts, so one pin
 * on the region makes them safe to read.
 */
struct walk {
  struct record *task;
  struct thread *owner;
  struct record *pinned;
};

static struct walk walk_start(struct thread *self) {
  return (struct walk){.task = self == NULL ? NULL : current_task(self), .owner = self};
}

static void walk_finish(struct walk *walk) {
  if (walk->pinned != NULL) {
    record_unpin(walk->pinned);
  }
}

/* Steps to the next task. Returns the region that this left, which is pinned, or else NULL. */
static struct record *walk_step(struct walk *walk) {
  struct record *task = walk->task;
  struct record *region = task->kind == SCOPE_MEMBER ? record_pin(task->task.region) : NULL;
  if (region == NULL) {
    walk->task = task->task.beneath;
    return NULL;
  }
  walk_finish(walk);
  *walk = (struct walk){region->region.caller, region->primary, region};
  return region;
}

ompt_data_t *inquire_thread_data(struct tool *tool) {
  struct thread *self = thread_current(tool);
  return self == NULL ? NULL : &self->data;
}

static int state_of(struct thread *self, struct record *task) {
  int state = self->wait_state != ompt_state_undefined ? self->wait_state : self->mutex_state;
  if (state == ompt_state_undefined) {
    bool serial = task->kind == SCOPE_ROOT_TASK && self->type != ompt_thread_worker;
    return serial ? ompt_state_work_serial : ompt_state_work_parallel;
  }
  /* A parked worker does not hear that its region has ended. */
  if (state == ompt_state_wait_barrier_implicit_parallel && self->type == ompt_thread_worker &&
      record_find(task->task.member->task.region) == NULL) {
    return ompt_state_idle;
  }
  return state;
}

static ompt_wait_id_t wait_id_of(struct thread *self) {
  if (self->wait_state != ompt_state_undefined) {
    return self->wait_id;
  }
  return self->mutex_state != ompt_state_undefined ? self->mutex_id : 0;
}

int inquire_state(struct tool *tool, ompt_wait_id_t *wait_id) {
  struct thread *self = thread_current(tool);
  struct record *task = self == NULL ? NULL : current_task(self);
  ANSWER(wait_id, task == NULL ? 0 : wait_id_of(self));
  return task == NULL ? ompt_state_undefined : state_of(self, task);
}

int inquire_parallel(struct tool *tool, int level, ompt_data_t **region_data, int *team_size) {
  struct thread *self = thread_current(tool);
  struct walk walk = walk_start(self);
  int result = NO_SUCH_LEVEL;
  while (walk.task != NULL && level >= 0) {
    walk.task = walk.task->task.member;
    if (walk.task->kind == SCOPE_ROOT_TASK) {
      if (level == 0) {
        ANSWER(region_data, &walk.owner->root_region);
        ANSWER(team_size, walk.owner->root_size);
        result = LEVEL_KNOWN;
      }
      break;
    }
    /* The walk's pin ends here, but a callback may use the region until it returns. */
    bool alive = level > 0 || thread_borrow(self, walk.task->task.region) != NULL;
    struct record *region = walk_step(&walk);
    if (alive && region != NULL && level-- == 0) {
      ANSWER(region_data, &region->data);
      ANSWER(team_size, region->region.size);
      result = LEVEL_KNOWN;
    }
  }
  walk_finish(&walk);
  return result;
}

int inquire_task(struct tool *tool, int level, int *flags, ompt_data_t **task_data,
                 ompt_frame_t **frame, ompt_data_t **region_data, int *thread_num) {
  struct thread *self = thread_current(tool);
  struct walk walk = walk_start(self);
  for (; walk.task != NULL && level > 0; level--) {
    /* A loan keeps the caller's tasks, too, until the callback returns. */
    if (walk.task->kind == SCOPE_MEMBER) {
      thread_borrow(self, walk.task->task.region);
    }
    walk_step(&walk);
  }
  bool found = walk.task != NULL && level == 0;
  if (found) {
    ANSWER(flags, walk.task->flags);
    ANSWER(task_data, &walk.task->data);
    ANSWER(frame, &walk.task->task.frame);
  }
  if (found && (region_data != NULL || thread_num != NULL)) {
    struct binding binding = region_binding(self, walk.owner, walk.task);
    ANSWER(region_data, binding.region);
    ANSWER(thread_num, binding.thread_num);
  }
  walk_finish(&walk);
  return found ? LEVEL_KNOWN : NO_SUCH_LEVEL;
}
