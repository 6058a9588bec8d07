/* The events of the constructs inside a task: synchronizing and sharing work. */
#pragma once

#include "thread.h"

/* Opens a SCOPE_SYNC, SCOPE_SYNC_WAIT, SCOPE_WORK or SCOPE_MASKED. The kind is OMPT's. */
void construct_begin(struct thread *thread, enum scope_kind scope_kind, int kind, uint64_t count,
                     const void *site);
void construct_end(struct thread *thread, struct record *construct);

void construct_dispatch(struct thread *thread, int kind, const void *site);
