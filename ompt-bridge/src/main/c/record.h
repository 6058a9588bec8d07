/*
 * Records: the native mirror of tasks, regions and the other scopes that a thread has open.
 *
 * Their memory is reused but never freed, so a pointer that a tool or a signal handler still holds
 * is always safe to read. Only the thread that has a record open may use it by pointer. All others,
 * and Java, hold a handle, which names one life of a record and goes stale when that life ends.
 *
 * A thread turns a handle into a pointer by pinning it. Ending a record refuses new pins and waits
 * for the present ones to go, and only then does the tool hear of the end. So a tool may free its
 * data in the end callback: no callback that is using the data can still be running. Pins last for
 * one callback or inquiry at most.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "ompt_abi.h"

/* The generation in the upper half, the index in the lower. Never 0. */
typedef uint64_t handle_t;
#define NO_HANDLE ((handle_t)0)

/* Bridge.java has the same numbers. */
enum scope_kind {
  SCOPE_ROOT_TASK = 0,
  SCOPE_TASK = 1,   /* An explicit task. */
  SCOPE_MEMBER = 2, /* An implicit task. */
  SCOPE_REGION = 3,
  SCOPE_SYNC = 4,
  SCOPE_SYNC_WAIT = 5,
  SCOPE_WORK = 6,
  SCOPE_MASKED = 7,
};

struct task {
  ompt_frame_t frame;
  struct record *beneath; /* The task that this one suspended on its thread. */
  struct record *member;  /* The innermost implicit or root task: itself, if it is one. */
  handle_t region;        /* Of a member. It has none if the tool is not shown the member. */
  int index;              /* Of a member in its team, or of a root task in its pool. */
};

struct region {
  struct record *caller; /* The task that opened it, which outlives it. */
  const void *site;
  atomic_int size;
};

/* A barrier, taskwait, taskgroup, worksharing construct or masked block. */
struct construct {
  const void *site;
  uint64_t count;
  bool shown; /* A join barrier is not, if its region had ended before it began. */
};

struct record {
  _Alignas(64) _Atomic uint64_t life; /* The generation, an ended bit and the number of pins. */
  uint32_t index;
  _Atomic uint32_t next_free;
  ompt_data_t data;
  enum scope_kind kind;
  int flags;                 /* OMPT's flags of a task or region, or its kind of construct. */
  struct record *outer;      /* The scope around this one on its thread. */
  void *outer_enter_frame;   /* The enter frame to restore when this scope closes. */
  struct thread *_Atomic primary; /* Of a region. It is read without a pin. */
  union {
    struct task task;
    struct region region;
    struct construct construct;
  };
};

/* A thread's own stock of free records, which keeps it off the shared list. */
struct record_cache {
  unsigned count;
  struct record *records[64];
};

/* Returns a record whose data is zero, or NULL if there are too many. */
struct record *record_new(struct record_cache *cache, enum scope_kind kind, int flags);

/* Makes its handles stale, and returns once it has no pins. The caller must hold none. */
void record_end(struct record *record);

/* Gives an ended record back. The cache may be NULL. */
void record_free(struct record_cache *cache, struct record *record);

/* Returns the record without a pin, or NULL if the handle is stale. Async-signal-safe. */
struct record *record_find(handle_t handle);

/* Returns the record with a pin, or NULL if the handle is stale. Async-signal-safe. */
struct record *record_pin(handle_t handle);

static inline void record_unpin(struct record *record) {
  atomic_fetch_sub_explicit(&record->life, 1, memory_order_release);
}

static inline handle_t record_handle(const struct record *record) {
  uint64_t life = atomic_load_explicit(&record->life, memory_order_relaxed);
  return (life & ~(uint64_t)UINT32_MAX) | record->index;
}
