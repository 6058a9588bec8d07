package jompt.internal.tools.diagnosis;

import java.util.Locale;

/** The doctor's kinds of finding, each with its advice. */
public enum Kind {
  LOCK_DEADLOCK(
      "Take locks in one order everywhere, and let go of a lock before you wait for another"
          + " thread, a task or a signal."),
  POOL_STARVATION(
      "A task must not wait for work that needs a thread of its own pool. Run that work in another"
          + " pool, or chain it with thenCompose instead of waiting. A larger pool only moves the"
          + " limit."),
  BARRIER_MISSING_PARTY(
      "Every party must arrive in every phase. One that leaves a Phaser must call"
          + " arriveAndDeregister, best in a finally block. Wait with a time limit, so that a lost"
          + " party becomes an error."),
  ABANDONED_LOCK(
      "Follow each lock() with try { ... } finally { unlock(); }. Look for an exception or an early"
          + " return between the two in the owner's code."),
  LOCK_UPGRADE(
      "A read lock cannot become a write lock. Release it, take the write lock, and check the"
          + " condition again."),
  CLASS_INIT_DEADLOCK(
      "A static initializer must not wait for another thread, which a parallel stream does, and two"
          + " initializers must not need each other's class. Move that work into a method that runs"
          + " after the class is initialized."),
  JOIN_DEADLOCK("Break the circle: one of these must finish without waiting for the others."),
  BLOCKED_WORKERS(
      "Move blocking calls to a pool of their own or to virtual threads, and give them time limits."
          + " In a ForkJoinPool, wrap them in ForkJoinPool.managedBlock."),
  RESOURCE_EXHAUSTED(
      "Give each unit back in a finally block or with try-with-resources, and do not take a second while you hold one."),
  ORPHANED_WAIT(
      "Make sure that every path, the failing ones too, ends this wait, and give the wait a time limit."),
  EVENT_LOOP_BLOCKED(
      "An event loop must never wait or compute for long. Hand that work to another executor, and go on in a callback when it is done."),
  STUCK_HOLDER("Let go of the lock before a call that can block, and give that call a time limit."),
  SPINNING_THREAD(
      "Wait with a latch, a future or a queue instead of a loop, and make sure that something ends the wait."),
  EXIT_BLOCKED("Shut down every pool and timer before main returns, or give them daemon threads."),
  POOL_AT_LIMIT(
      "Raise the limit if what the threads wait for can take more load. If it cannot, give their calls time limits, so that the threads come free."),
  UNOBSERVED_FAILURE(
      "Call get or join on the future, or catch and log inside the task. With execute instead of"
          + " submit, the exception reaches the thread's handler."),
  PERIODIC_TASK_DIED(
      "One exception ends a periodic task for good. Catch and log inside the task, so that the next"
          + " run still happens."),
  QUEUE_GROWTH(
      "Add threads or make the tasks faster. Bound the queue, so that overload slows or refuses the"
          + " submitters instead of filling the heap."),
  PINNED_VIRTUAL_THREAD(
      "Do not wait inside a static initializer or below a native call. Before JDK 24 synchronized"
          + " pins too: use a ReentrantLock there, or move to a later JDK."),
  LEAKED_POOL(
      "Create a pool once and share it, or call shutdown on it in a finally block. A pool with"
          + " threads is never collected."),
  COMPENSATION_STORM(
      "A ForkJoinPool adds a thread for each worker that blocks in join, get, await or managedBlock."
          + " Chain the steps instead of waiting, or move them to virtual threads."),
  LOCK_ORDER_INVERSION("Choose one order for these locks and take them in it everywhere.");

  private final String advice;

  Kind(String advice) {
    this.advice = advice;
  }

  /** Returns the name in reports and metrics. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns what to do about it. */
  public String advice() {
    return advice;
  }
}
