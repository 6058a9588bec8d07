/* The events that change what ompt_get_state answers: waits, and requests for a mutex. */
#pragma once

#include "thread.h"

enum { NO_HINT = 0 };

void wait_begin(struct thread *thread, int state, ompt_wait_id_t wait_id);

/* Does nothing if the thread is not waiting. */
void wait_end(struct thread *thread);

/* A thread that asks for a monitor or an atomic update counts as waiting until it has it. */
void mutex_acquire(struct thread *thread, int kind, unsigned implementation, ompt_wait_id_t wait_id,
                   const void *site);
void mutex_acquired(struct thread *thread, int kind, ompt_wait_id_t wait_id, const void *site);
void mutex_nest(struct thread *thread, int endpoint, ompt_wait_id_t wait_id, const void *site);
