package jompt.ompt;

/** What a thread is doing: {@code ompt_state_t}. The states from 0x200 on are Java's own. */
public enum ThreadState implements OmptConstant {
  /** The thread is not watched. */
  UNDEFINED(0x102),
  /** Runs code outside any pool, region or task. */
  WORK_SERIAL(0x000),
  /** Runs code in a pool, a region or a task. */
  WORK_PARALLEL(0x001),
  /** A pool's worker that has nothing to run. */
  IDLE(0x100),
  /** Does a pool's own slow work: it starts a worker. */
  OVERHEAD(0x101),
  /** Waits for the rest of its region to finish. */
  WAIT_BARRIER_IMPLICIT_PARALLEL(0x011),
  /** Waits at a {@code CyclicBarrier} or a {@code Phaser}. */
  WAIT_BARRIER_EXPLICIT(0x014),
  /** Waits for one task, future or thread. */
  WAIT_TASKWAIT(0x020),
  /** Waits for a group of tasks, or for a pool to drain. */
  WAIT_TASKGROUP(0x021),
  /** Waits for a lock that is contended. */
  WAIT_LOCK(0x041),
  /** Waits to enter {@code synchronized}. */
  WAIT_CRITICAL(0x042),
  /** Waits to start {@code ConcurrentHashMap.compute} or one of its relatives. */
  WAIT_ATOMIC(0x043),
  /** Never entered: {@code forEachOrdered} hands turns on without waiting. */
  WAIT_ORDERED(0x044),
  /** Waits for {@code signal} or {@code notify}. */
  WAIT_CONDITION(0x200),
  /** Waits at a {@code CountDownLatch}. */
  WAIT_LATCH(0x201),
  /** Waits for a unit of a resource: a {@code Semaphore}'s permit, or a pool's connection. */
  WAIT_SEMAPHORE(0x202),
  /** Sleeps. */
  WAIT_SLEEP(0x203),
  /** Is parked by something that has no state of its own. */
  WAIT_PARK(0x204),
  /** Waits for a socket, a selector, a file or a pipe. */
  WAIT_IO(0x205);

  private final int value;

  ThreadState(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }

  /** Returns whether this is one of the two work states. */
  public boolean isWork() {
    return this == WORK_SERIAL || this == WORK_PARALLEL;
  }

  /** Returns whether this is one of the {@code wait_} states. Idleness is not. */
  public boolean isWait() {
    return !isWork() && this != IDLE && this != OVERHEAD && this != UNDEFINED;
  }
}
