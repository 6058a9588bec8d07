/* The bridge waits only for a tool's callback on another thread to return, and not for ever. */
#pragma once

#include <sched.h>
#include <stdbool.h>
#include <time.h>

struct patience {
  unsigned rounds;
};

/* Waits a moment. Returns false after some seconds, so that a stuck tool holds up no others. */
static inline bool patience_wait(struct patience *patience) {
  enum { YIELDS = 100, NAPS = 50000, NAP_NANOS = 100000 };
  if (++patience->rounds <= YIELDS) {
    sched_yield();
  } else {
    nanosleep(&(struct timespec){.tv_nsec = NAP_NANOS}, NULL);
  }
  return patience->rounds < YIELDS + NAPS;
}
