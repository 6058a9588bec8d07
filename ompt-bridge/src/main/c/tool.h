/* One native tool: its library, its callbacks, and its life from ompt_start_tool to finalize. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "ompt_abi.h"

#include "include/jompt-tools.h"

enum {
  MAX_TOOLS = 8,
  /* Callbacks are kept by slot: OMPT's under their own numbers, then the extensions. */
  FIRST_EXTENSION_SLOT = 48,
  CALLBACK_SLOTS = 64,
};

enum tool_phase { TOOL_STARTED, TOOL_ACTIVE, TOOL_FINISHING, TOOL_FINISHED };

struct tool {
  _Atomic(enum tool_phase) phase;
  _Atomic ompt_callback_t callbacks[CALLBACK_SLOTS];
  pthread_key_t thread_key;           /* The calling thread's struct thread. */
  struct thread *_Atomic threads;     /* Every struct thread ever made, used or not. */
  _Atomic uint64_t dropped;           /* Scopes and tasks for which there was no memory. */
  int answers[CALLBACK_SLOTS];        /* What ompt_set_callback says. */
  atomic_int unended_threads;
  void *library;
  ompt_start_tool_result_t *start;
  pthread_t finisher;
};

extern struct tool tools[MAX_TOOLS];

/* Returns the slot of a callback's number, or -1 if there is no such callback. */
static inline int callback_slot(int number) {
  if (number >= ompt_callback_thread_begin && number <= ompt_callback_error) {
    return number;
  }
  if (number >= jompt_callback_pool_begin && number <= jompt_callback_resource_returned &&
      number != jompt_callback_lock_nesting) {
    return FIRST_EXTENSION_SLOT + number - jompt_callback_pool_begin;
  }
  return -1;
}

static inline ompt_callback_t tool_callback(struct tool *tool, int number) {
  return atomic_load_explicit(&tool->callbacks[callback_slot(number)], memory_order_acquire);
}

/* Calls a tool's callback as the given type, if it is registered. */
#define FIRE_AS(type, tool, number, ...)               \
  do {                                                 \
    type callback = (type)tool_callback(tool, number); \
    if (callback != NULL) {                            \
      callback(__VA_ARGS__);                           \
    }                                                  \
  } while (0)

/* The same, for a callback whose type is named after it. */
#define FIRE(tool, name, ...) FIRE_AS(name##_t, tool, name, __VA_ARGS__)

/* Loads a library and calls its ompt_start_tool. Returns its number, or -1 and the reason. */
int tool_start(const char *path, const char *runtime_version, const char **reason);

/* Calls the tool's initialize, and returns whether it wants to go on. */
bool tool_initialize(struct tool *tool);

/* Ends the threads that are left, then calls the tool's finalize. No callback follows. */
void tool_finish(struct tool *tool);
