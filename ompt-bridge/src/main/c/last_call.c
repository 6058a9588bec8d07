#include "last_call.h"

#include <errno.h>
#include <linux/futex.h>
#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include "patience.h"
#include "thread.h"

/* A thread that waits may still be spinning, or be between two parks. */
enum { ATTEMPTS = 20, NANOS_BETWEEN_ATTEMPTS = 2000000 };

#if defined(__x86_64__) && defined(__GLIBC__)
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

/* Any other thread is spared the signal, which might interrupt a system call of the application. */
static bool seems_parked(struct thread *thread) {
  int state = thread->wait_state;
  return thread->type == ompt_thread_other || thread->mutex_state != ompt_state_undefined ||
         (state != ompt_state_undefined && state != jompt_state_wait_io);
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
  for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
    bool again = false;
    for (struct thread *thread = tool->threads; thread != NULL; thread = thread->next) {
      if (thread->summons == SUMMONS_DUE && seems_parked(thread)) {
        signal = signal != 0 ? signal : claim_signal();
        if (signal == 0 || !summon(thread, signal)) {
          return;
        }
        again |= thread->summons == SUMMONS_DUE;
      }
    }
    if (!again) {
      return;
    }
    nanosleep(&(struct timespec){.tv_nsec = NANOS_BETWEEN_ATTEMPTS}, NULL);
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
