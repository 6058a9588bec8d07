package jompt.internal.rules.locks;

import static jompt.internal.rules.fields.Fields.MEMORY;

import jompt.internal.rules.fields.Fields;
import org.jspecify.annotations.Nullable;

/** The synchronizers inside the JDK's locks, and their queues. */
public final class JdkLocks {
  private static final String LOCKS = Fields.CONCURRENT + "locks.";

  public static final Class<?> REENTRANT = Fields.requiredClass(LOCKS + "ReentrantLock$Sync");
  public static final Class<?> READ_WRITE =
      Fields.requiredClass(LOCKS + "ReentrantReadWriteLock$Sync");
  public static final Class<?> LATCH =
      Fields.requiredClass(Fields.CONCURRENT + "CountDownLatch$Sync");
  public static final Class<?> SEMAPHORE =
      Fields.requiredClass(Fields.CONCURRENT + "Semaphore$Sync");

  public static final long INT_WAITER = waiterField("AbstractQueuedSynchronizer$Node");
  public static final long LONG_WAITER = waiterField("AbstractQueuedLongSynchronizer$Node");
  public static final long STAMPED_WAITER = waiterField("StampedLock$Node");

  private JdkLocks() {}

  /** Returns the thread that waits at a node. The field is one of the three above. */
  public static @Nullable Thread waiterOf(Object node, long waiterField) {
    return (Thread) MEMORY.getReference(node, waiterField);
  }

  private static long waiterField(String nodeClass) {
    return Fields.offset(Fields.requiredClass(LOCKS + nodeClass), "waiter");
  }
}
