package jompt.ompt.waits;

/** The kinds of {@link WaitView}. */
public enum WaitKind {
  /** The thread runs. */
  NONE,
  /** The thread has ended. */
  ENDED,
  /** It is idle by design: a worker with no task, an acceptor, a selector or a timer. */
  IDLE,
  /** For a {@code ReentrantLock}, or another lock that records its owner. */
  LOCK,
  /** For the read side of a {@code ReentrantReadWriteLock}. */
  READ_LOCK,
  /** For its write side. */
  WRITE_LOCK,
  /** To enter {@code synchronized}. */
  MONITOR,
  /** For another thread to finish a class's static initializer. */
  CLASS_INIT,
  /** For a thread to end. */
  JOIN,
  /** For a future or a fork/join task. */
  FUTURE,
  /** For all the tasks of a pool that is closing, or of a {@code StructuredTaskScope}. */
  GROUP,
  /** At a {@code CyclicBarrier} or a {@code Phaser}. */
  BARRIER,
  /** At a {@code CountDownLatch}. */
  LATCH,
  /** For a {@code Semaphore}'s permit. */
  SEMAPHORE,
  /** For a unit of a library's resource, such as a connection. */
  RESOURCE,
  /** For room in a full blocking queue. */
  QUEUE_FULL,
  /** For a child process to end. */
  PROCESS,
  /** It runs in a loop that it cannot leave by itself. */
  SPIN,
  /** For {@code signal} or {@code notify}, as in an empty blocking queue. */
  CONDITION,
  /** A virtual thread that could run waits for a carrier. */
  CARRIER,
  /** In {@code Thread.sleep}. */
  SLEEP,
  /** For a socket, a selector or a stream. */
  IO,
  /** Parked by anything else, a {@code StampedLock} included. */
  PARK
}
