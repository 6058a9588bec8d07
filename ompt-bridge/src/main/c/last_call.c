#include "last_call.h"

#include <errno.h>
#include <linux/futex.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include "patience.h"
#include "thread.h"

/* A thread may be about to park, above all one that has begun to wait. */
enum { ROUNDS_IF_WORKING = 20, ROUNDS_IF_WAITING = 200, NANOS_BETWEEN_ROUNDS = 2000000 };

#if defined(__x86_64__) && defined(__GLIBC__)
enum { CAN_TELL_PARKED = true };

/* glibc's condition variables use FUTEX_WAIT_BITSET. Its locks use FUTEX_WAIT. */
static bool is_parked(const ucontext_t *context) {
  static const unsigned char system_call[] = {0x0f, 0x05};
  const greg_t *registers = context->uc_mcontext.gregs;
  const unsigned char *next = (const unsigned char *)registers[REG_RIP];
  if ((registers[REG_RSI] & ~FUTEX_CLOCK_REALTIME) != FUTEX_WAIT_BITSET_PRIVATE) {
    return false;
  }
  /* The kernel has either set the call up to be made again, or made it fail. */
  const unsigned char *call = registers[REG_RAX] == SYS_futex ? next
                              : registers[REG_RAX] == -EINTR  ? next - sizeof system_call
                                                              : NULL;
  return call != NULL && memcmp(call, system_call, sizeof system_call) == 0;
}
#else
enum { CAN_TELL_PARKED = false };

static bool is_parked(const ucontext_t *context __attribute__((unused))) { return false; }
#endif

static bool move_summons(struct thread *thread, enum summons from, enum summons to) {
  return atomic_compare_exchange_strong(&thread->summons, &from, to);
}

static void answer_summons(int number __attribute__((unused)),
                           siginfo_t *info __attribute__((unused)), void *context) {
  int saved_errno = errno;
  for (struct tool *tool = tools; tool < tools + MAX_TOOLS; tool++) {
    struct thread *thread = tool->phase == TOOL_FINISHING ? thread_current(tool) : NULL;
    if (thread != NULL && move_summons(thread, SUMMONS_SENT, SUMMONS_TAKEN)) {
      bool parked = is_parked(context);
      if (parked) {
        thread_fire_ends(thread);
      }
      thread->summons = parked ? SUMMONS_NONE : SUMMONS_DUE;
    }
  }
  errno = saved_errno;
}

/* Returns a real-time signal that nobody else handles, or 0. The JDK uses the highest ones. */
static int claim_signal(void) {
  struct sigaction ours = {.sa_sigaction = answer_summons, .sa_flags = SA_SIGINFO | SA_RESTART};
  for (int number = SIGRTMAX - 8; number >= SIGRTMIN; number--) {
    struct sigaction present;
    if (sigaction(number, NULL, &present) == 0 &&
        (present.sa_handler == SIG_DFL || present.sa_sigaction == answer_summons) &&
        sigaction(number, &ours, NULL) == 0) {
      return number;
    }
  }
  return 0;
}

static bool is_waiting(struct thread *thread) {
  int state = thread->wait_state;
  return thread->mutex_state != ompt_state_undefined ||
         (state != ompt_state_undefined && state != jompt_state_wait_io);
}

/* Finds the waits that are no events, such as that of System.exit for the shutdown hooks. */
static bool is_in_futex(struct thread *thread) {
  char path[64];
  snprintf(path, sizeof path, "/proc/self/task/%d/syscall", (int)thread->id);
  FILE *file = fopen(path, "re");
  if (file == NULL) {
    return false;
  }
  long call;
  bool found = fscanf(file, "%ld", &call) == 1 && call == SYS_futex;
  fclose(file);
  return found;
}

/* Returns false if the thread is stuck, or the signal does not reach it. */
static bool summon(struct thread *thread, int signal) {
  thread->summons = SUMMONS_SENT;
  struct patience patience = {0};
  while (thread->summons == SUMMONS_SENT || thread->summons == SUMMONS_TAKEN) {
    int sent = patience.rounds == 0 ? signal : 0; /* 0 only asks whether the thread exists. */
    if (syscall(SYS_tgkill, getpid(), thread->id, sent) != 0) {
      move_summons(thread, SUMMONS_SENT, SUMMONS_DUE);
      return true;
    }
    if (!patience_wait(&patience)) {
      move_summons(thread, SUMMONS_SENT, SUMMONS_DUE);
      return false;
    }
  }
  return true;
}

static void summon_parked_threads(struct tool *tool) {
  int signal = 0;
  bool again = CAN_TELL_PARKED;
  for (int round = 1; again; round++) {
    again = false;
    for (struct thread *thread = tool->threads; thread != NULL; thread = thread->next) {
      /* Any other thread is spared the signal, which might interrupt a system call. */
      if (thread->summons == SUMMONS_DUE && (is_waiting(thread) || is_in_futex(thread))) {
        signal = signal != 0 ? signal : claim_signal();
        if (signal == 0 || !summon(thread, signal)) {
          return;
        }
      }
      int rounds = is_waiting(thread) ? ROUNDS_IF_WAITING : ROUNDS_IF_WORKING;
      again |= thread->summons == SUMMONS_DUE && round < rounds;
    }
    if (again) {
      nanosleep(&(struct timespec){.tv_nsec = NANOS_BETWEEN_ROUNDS}, NULL);
    }
  }
}

int last_call(struct tool *tool) {
  struct thread *self = thread_current(tool);
  bool can_end_self = self != NULL && thread_shut_own_gate(self);
  for (struct thread *thread = tool->threads; thread != NULL; thread = thread->next) {
    if (thread != self && thread_shut_gate(thread)) {
      thread->summons = SUMMONS_DUE;
    }
  }
  summon_parked_threads(tool);
  if (can_end_self) {
    thread_fire_ends(self);
  }
  int unended = self != NULL && !can_end_self;
  for (struct thread *thread = tool->threads; thread != NULL; thread = thread->next) {
    unended += thread->summons != SUMMONS_NONE;
  }
  return unended;
}
