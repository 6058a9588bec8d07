/*
 * Ends the threads that are still alive when a tool finishes.
 *
 * Tools keep thread-local state, so no other thread may stand in: EZTrace spins for ever if one
 * does. A parked thread runs no Java code, so a signal makes it fire its own end events. Callbacks
 * are not async-signal-safe, so the handler does this only if it has interrupted a wait on a
 * condition variable, where the thread holds none of the C library's locks. A thread that is
 * running gets no end events, as in an OpenMP program that calls exit.
 */
#pragma once

#include "tool.h"

/* Shuts every gate, and returns how many threads got no end events. */
int last_call(struct tool *tool);
