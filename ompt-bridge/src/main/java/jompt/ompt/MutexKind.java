package jompt.ompt;

/** {@code ompt_mutex_t}. */
public enum MutexKind implements OmptConstant {
  /** A {@code StampedLock}. */
  LOCK(1),
  /** A {@code try} method of a {@code StampedLock}. */
  TEST_LOCK(2),
  /** A {@code ReentrantLock}, or either side of a {@code ReentrantReadWriteLock}. */
  NEST_LOCK(3),
  /** Their {@code tryLock}. */
  TEST_NEST_LOCK(4),
  /** {@code synchronized}. */
  CRITICAL(5),
  /** {@code ConcurrentHashMap.compute} and its relatives. */
  ATOMIC(6),
  /** A turn of {@code forEachOrdered}. */
  ORDERED(7);

  private final int value;

  MutexKind(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
