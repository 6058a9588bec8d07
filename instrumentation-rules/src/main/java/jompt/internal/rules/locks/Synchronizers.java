package jompt.internal.rules.locks;

/** The classes that most locks are built on. */
final class Synchronizers {
  static final String INT = "java.util.concurrent.locks.AbstractQueuedSynchronizer";
  static final String LONG = "java.util.concurrent.locks.AbstractQueuedLongSynchronizer";

  /** Where a thread goes once its first attempt has failed. */
  static final String SLOW_PATH = "acquire/6";

  private Synchronizers() {}
}
