#include "waiting.h"

void wait_begin(struct thread *thread, int state, ompt_wait_id_t wait_id) {
  wait_end(thread);
  atomic_store_explicit(&thread->wait_id, wait_id, memory_order_release);
  atomic_store_explicit(&thread->wait_state, state, memory_order_release);
  FIRE(thread->tool, jompt_callback_wait, ompt_scope_begin, state, wait_id);
}

void wait_end(struct thread *thread) {
  int state = thread->wait_state;
  if (state != ompt_state_undefined) {
    atomic_store_explicit(&thread->wait_state, ompt_state_undefined, memory_order_release);
    FIRE(thread->tool, jompt_callback_wait, ompt_scope_end, state, thread->wait_id);
  }
}

void mutex_acquire(struct thread *thread, int kind, unsigned implementation, ompt_wait_id_t wait_id,
                   const void *site) {
  FIRE(thread->tool, ompt_callback_mutex_acquire, kind, NO_HINT, implementation, wait_id, site);
  if (kind == ompt_mutex_critical || kind == ompt_mutex_atomic) {
    int state = kind == ompt_mutex_critical ? ompt_state_wait_critical : ompt_state_wait_atomic;
    atomic_store_explicit(&thread->mutex_id, wait_id, memory_order_release);
    atomic_store_explicit(&thread->mutex_state, state, memory_order_release);
  }
}

void mutex_acquired(struct thread *thread, int kind, ompt_wait_id_t wait_id, const void *site) {
  atomic_store_explicit(&thread->mutex_state, ompt_state_undefined, memory_order_release);
  FIRE_AS(ompt_callback_mutex_t, thread->tool, ompt_callback_mutex_acquired, kind, wait_id, site);
}

void mutex_nest(struct thread *thread, int endpoint, ompt_wait_id_t wait_id, const void *site) {
  atomic_store_explicit(&thread->mutex_state, ompt_state_undefined, memory_order_release);
  FIRE(thread->tool, ompt_callback_nest_lock, endpoint, wait_id, site);
}
