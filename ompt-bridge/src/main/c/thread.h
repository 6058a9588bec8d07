/*
 * The mirror of one operating-system thread, as one tool sees it.
 *
 * The thread itself writes it, between thread_enter and thread_leave. Its signal handlers read it
 * at any instruction, so a change is prepared first and then published by one store. The only other
 * user is the thread that finishes the tool, which waits for each gate to open and shuts it for
 * good.
 */
#pragma once

#include "record.h"
#include "tool.h"

enum gate { GATE_OPEN, GATE_IN_EVENT, GATE_SHUT, GATE_UNUSED };

/* How far last_call has got with a thread's end events. */
enum summons { SUMMONS_NONE, SUMMONS_DUE, SUMMONS_SENT, SUMMONS_TAKEN };

enum { MAX_LOANS = 16 };

struct thread {
  _Alignas(64) _Atomic(enum gate) gate;
  struct tool *tool;
  struct record *_Atomic task; /* The current task. */
  struct record *scope;        /* The innermost open scope. */
  unsigned lost_scopes;        /* Open scopes, inside that one, for which there was no record. */

  atomic_int wait_state;       /* ompt_state_undefined while the thread works. */
  _Atomic ompt_wait_id_t wait_id;

  /* The same, for a monitor or an atomic update that it has asked for. The JVM waits unseen. */
  atomic_int mutex_state;
  _Atomic ompt_wait_id_t mutex_id;

  /* The regions that the running callback has been handed, pinned until it returns. */
  atomic_bool lending;
  atomic_uint loan_count;
  struct record *_Atomic loans[MAX_LOANS];

  bool in_control_tool;
  _Atomic(enum summons) summons;
  pid_t id;
  int type;
  ompt_data_t data;
  ompt_data_t root_region;     /* The implicit region around the root task. */
  int root_size;
  _Atomic uint64_t last_id;    /* Of ompt_get_unique_id. It carries over to the next user. */
  struct thread *next;
  struct record_cache cache;
};

/* Returns the calling thread's mirror, or NULL if it has none. Async-signal-safe. */
struct thread *thread_current(struct tool *tool);

bool thread_in_callback(struct tool *tool);

/* Presents the calling thread: thread_begin, then its root task. */
void thread_begin(struct tool *tool, int type, int pool_size, int index);

/* Closes what the calling thread has open, then fires thread_end. */
void thread_end(struct tool *tool);

/* Does the same for the calling thread once its gate is shut. */
void thread_fire_ends(struct thread *thread);

/* Waits for another thread's running callback. Returns whether that thread has yet to end. */
bool thread_shut_gate(struct thread *thread);

/* Returns false in the middle of an event, from where a thread cannot be ended. */
bool thread_shut_own_gate(struct thread *thread);

/* In OpenMP the initial thread runs finalize, so tools expect to find thread data there. */
void thread_lend_data_to_finalizer(struct tool *tool);

/* The destructor of a tool's thread key. */
void thread_exiting(void *thread);

/*
 * Starts an event on the calling thread, which is presented as ompt_thread_other if the tool has
 * not met it yet. Returns NULL if the event must be left out.
 */
struct thread *thread_enter(struct tool *tool);

void thread_leave(struct thread *thread);

/*
 * Returns a region, or NULL if it has ended. If a callback is running, the region cannot end before
 * that returns. Async-signal-safe.
 */
struct record *thread_borrow(struct thread *thread, handle_t region);

void thread_return_loans(struct thread *thread);

static inline struct record *current_task(struct thread *thread) {
  return atomic_load_explicit(&thread->task, memory_order_acquire);
}
