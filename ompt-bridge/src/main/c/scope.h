/*
 * A thread's stack of open scopes. Java reports only which kind of scope ends; the record has the
 * rest. So the same code can close what a thread still has open when the tool finishes.
 */
#pragma once

#include "thread.h"

/* Returns a record, or NULL with the drop counted. */
struct record *scope_new(struct thread *thread, enum scope_kind kind, int flags);

/* Makes a new record the innermost scope. Returns NULL if the scope is lost. */
struct record *scope_open(struct thread *thread, enum scope_kind kind, int flags);

/* Makes a record the innermost scope. NULL stands for one that is lost. */
void scope_push(struct thread *thread, struct record *scope);

/* Returns the innermost scope of a kind, once any inside it are closed, or NULL if it was lost. */
struct record *scope_reach(struct thread *thread, enum scope_kind kind);

/* Removes the innermost scope, restores the current task's enter frame, and frees the record. */
void scope_pop(struct thread *thread);

/* Fires the end events of the innermost scope of a kind, and pops it. */
void scope_close(struct thread *thread, enum scope_kind kind);

void scope_close_all(struct thread *thread);
