/* The events of root tasks and explicit tasks. */
#pragma once

#include "thread.h"

/* Makes a task the current one, on top of the one that was. */
void task_make_current(struct thread *thread, struct record *task);

/* Makes the task beneath the current one current again. */
void task_resume_beneath(struct thread *thread);

/* A thread begins and ends with its root task, so these fire the events of both. */
void root_task_begin(struct thread *thread, struct record *root, int index);
void root_task_end(struct thread *thread, struct record *root);

handle_t task_create(struct thread *thread, int flags, bool has_dependences, const void *site);
void task_run(struct thread *thread, handle_t task);

/* Ends the current task, whose scope the caller pops. */
void task_return(struct thread *thread, struct record *task, int status);

/* The current task's run returns. */
void task_complete(struct thread *thread, int status);

/* Ends a task that has not run. Without a thread, the tool is not told. */
void task_discard(struct thread *thread, handle_t task);

/* Returns a copy of a task's data, or zero if it has ended. */
ompt_data_t task_data(handle_t task);

/* NO_HANDLE stands for the current task. */
void task_cancel(struct thread *thread, handle_t task, int flags, const void *site);

void task_dependences(struct thread *thread, handle_t task, const ompt_dependence_t *list,
                      int count);
void task_dependence(struct thread *thread, handle_t source, handle_t sink);
void task_failed(struct thread *thread, handle_t task, const char *exception_class);
