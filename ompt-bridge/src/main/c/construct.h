/* The events of what a task does: synchronizing, sharing work and waiting. */
#pragma once

#include "thread.h"

enum { NO_HINT = 0 };

/* Opens a SCOPE_SYNC, SCOPE_SYNC_WAIT, SCOPE_WORK or SCOPE_MASKED. The kind is OMPT's. */
void construct_begin(struct thread *thread, enum scope_kind scope_kind, int kind, uint64_t count,
                     const void *site);
void construct_end(struct thread *thread, struct record *construct);

void construct_dispatch(struct thread *thread, int kind, const void *site);

void wait_begin(struct thread *thread, int state, ompt_wait_id_t wait_id);

/* Does nothing if the thread is not waiting. */
void wait_end(struct thread *thread);

/* A thread that asks for a monitor or an atomic update counts as waiting until it has it. */
void mutex_acquire(struct thread *thread, int kind, unsigned implementation, ompt_wait_id_t wait_id,
                   const void *site);
void mutex_acquired(struct thread *thread, int kind, ompt_wait_id_t wait_id, const void *site);
void mutex_nest(struct thread *thread, int endpoint, ompt_wait_id_t wait_id, const void *site);
