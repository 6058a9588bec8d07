#include "thread.h"

#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "patience.h"
#include "scope.h"
#include "task.h"
#include "waiting.h"

/*
 * The key's value after thread_end. Tools keep thread-local state that cannot begin twice, so a
 * second Java thread on the same native one, such as DestroyJavaVM after main, is not presented.
 */
static struct thread ended_thread = {.gate = GATE_SHUT};

struct thread *thread_current(struct tool *tool) {
  struct thread *thread = pthread_getspecific(tool->thread_key);
  return thread == &ended_thread ? NULL : thread;
}

bool thread_in_callback(struct tool *tool) {
  struct thread *thread = thread_current(tool);
  return thread != NULL && atomic_load(&thread->gate) == GATE_IN_EVENT;
}

static bool move_gate(struct thread *thread, enum gate from, enum gate to) {
  return atomic_compare_exchange_strong(&thread->gate, &from, to);
}

static void set_lending(struct thread *thread, bool lending) {
  atomic_store_explicit(&thread->lending, lending, memory_order_relaxed);
  atomic_signal_fence(memory_order_seq_cst);
}

/* Returns an unused mirror whose gate is GATE_IN_EVENT. Like records, mirrors are never freed. */
static struct thread *claim_mirror(struct tool *tool) {
  for (struct thread *thread = tool->threads; thread != NULL; thread = thread->next) {
    if (thread->gate == GATE_UNUSED && move_gate(thread, GATE_UNUSED, GATE_IN_EVENT)) {
      return thread;
    }
  }
  struct thread *thread = aligned_alloc(_Alignof(struct thread), sizeof *thread);
  if (thread != NULL) {
    memset(thread, 0, sizeof *thread);
    thread->gate = GATE_IN_EVENT;
    thread->tool = tool;
    thread->next = tool->threads;
    while (!atomic_compare_exchange_weak(&tool->threads, &thread->next, thread)) {
    }
  }
  return thread;
}

void thread_begin(struct tool *tool, int type, int pool_size, int index) {
  if (tool->phase != TOOL_ACTIVE || pthread_getspecific(tool->thread_key) != NULL) {
    return;
  }
  struct thread *thread = claim_mirror(tool);
  if (thread == NULL) {
    tool->dropped++;
    return;
  }
  /* Either last_call finds this mirror in use, or this second look finds the tool finishing. */
  struct record *root =
      tool->phase == TOOL_ACTIVE ? scope_new(thread, SCOPE_ROOT_TASK, ompt_task_initial) : NULL;
  if (root == NULL) {
    thread->gate = GATE_UNUSED;
    return;
  }
  thread->id = (pid_t)syscall(SYS_gettid);
  thread->type = type;
  thread->data.value = 0;
  thread->root_region.value = 0;
  thread->root_size = pool_size;
  thread->wait_state = ompt_state_undefined;
  thread->mutex_state = ompt_state_undefined;
  pthread_setspecific(tool->thread_key, thread);
  root_task_begin(thread, root, index);
  thread_leave(thread);
}

struct thread *thread_enter(struct tool *tool) {
  struct thread *thread = pthread_getspecific(tool->thread_key);
  if (thread == NULL) {
    thread_begin(tool, ompt_thread_other, 1, 0);
    thread = pthread_getspecific(tool->thread_key);
  }
  if (thread == NULL || atomic_load_explicit(&tool->phase, memory_order_relaxed) != TOOL_ACTIVE ||
      !move_gate(thread, GATE_OPEN, GATE_IN_EVENT)) {
    return NULL;
  }
  set_lending(thread, true);
  return thread;
}

void thread_leave(struct thread *thread) {
  set_lending(thread, false);
  thread_return_loans(thread);
  /* It is shut already if the callback called ompt_finalize_tool. */
  if (atomic_load_explicit(&thread->gate, memory_order_relaxed) == GATE_IN_EVENT) {
    atomic_store_explicit(&thread->gate, GATE_OPEN, memory_order_release);
  }
}

struct record *thread_borrow(struct thread *thread, handle_t handle) {
  struct record *region = record_find(handle);
  if (region == NULL || !thread->lending) {
    return region;
  }
  /* A primary ends its region itself. The second look rules out a record reused meanwhile. */
  if (region->primary == thread) {
    return record_find(handle);
  }
  for (unsigned i = 0; i < thread->loan_count && i < MAX_LOANS; i++) {
    if (thread->loans[i] == region) {
      return region;
    }
  }
  unsigned slot = atomic_fetch_add(&thread->loan_count, 1);
  if (slot >= MAX_LOANS) {
    return region;
  }
  region = record_pin(handle);
  atomic_store_explicit(&thread->loans[slot], region, memory_order_release);
  return region;
}

void thread_return_loans(struct thread *thread) {
  /* A signal handler may borrow more meanwhile: then the count has changed, and this goes on. */
  unsigned count = thread->loan_count;
  while (count != 0) {
    for (unsigned i = 0; i < count && i < MAX_LOANS; i++) {
      struct record *region = atomic_exchange(&thread->loans[i], NULL);
      if (region != NULL) {
        record_unpin(region);
      }
    }
    if (atomic_compare_exchange_strong(&thread->loan_count, &count, 0)) {
      return;
    }
  }
}

void thread_fire_ends(struct thread *thread) {
  thread_return_loans(thread);
  wait_end(thread);
  scope_close_all(thread);
  set_lending(thread, false);
  thread_return_loans(thread);
}

void thread_end(struct tool *tool) {
  struct thread *thread = thread_current(tool) != NULL ? thread_enter(tool) : NULL;
  if (thread != NULL) {
    thread_fire_ends(thread);
    pthread_setspecific(tool->thread_key, &ended_thread);
    move_gate(thread, GATE_IN_EVENT, GATE_UNUSED);
  }
}

void thread_exiting(void *value) {
  struct thread *thread = value;
  if (thread->gate == GATE_OPEN) {
    pthread_setspecific(thread->tool->thread_key, thread);
    thread_end(thread->tool);
  }
}

bool thread_shut_gate(struct thread *thread) {
  struct patience patience = {0};
  while (!move_gate(thread, GATE_OPEN, GATE_SHUT)) {
    enum gate gate = thread->gate;
    if (gate == GATE_UNUSED || gate == GATE_SHUT || !patience_wait(&patience)) {
      return false;
    }
  }
  return true;
}

bool thread_shut_own_gate(struct thread *thread) {
  bool between_events = thread->gate == GATE_OPEN || thread->in_control_tool;
  set_lending(thread, false);
  thread_return_loans(thread);
  thread->gate = GATE_SHUT;
  return between_events;
}

void thread_lend_data_to_finalizer(struct tool *tool) {
  static struct thread finalizers[MAX_TOOLS];
  if (thread_current(tool) == NULL) {
    struct thread *finalizer = &finalizers[tool - tools];
    finalizer->gate = GATE_SHUT;
    pthread_setspecific(tool->thread_key, finalizer);
  }
}
