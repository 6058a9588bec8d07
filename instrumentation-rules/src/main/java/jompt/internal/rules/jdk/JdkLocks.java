package jompt.internal.rules.jdk;

import static jompt.internal.rules.jdk.Fields.MEMORY;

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

  public static final Nodes INT_QUEUE = Nodes.of(LOCKS + "AbstractQueuedSynchronizer$Node");
  public static final Nodes LONG_QUEUE = Nodes.of(LOCKS + "AbstractQueuedLongSynchronizer$Node");
  public static final Nodes STAMPED_QUEUE = Nodes.of(LOCKS + "StampedLock$Node");

  private JdkLocks() {}

  /** The fields of one class of queue nodes. */
  public record Nodes(long waiter) {
    static Nodes of(String name) {
      return new Nodes(Fields.offset(Fields.requiredClass(name), "waiter"));
    }

    public @Nullable Thread waiterOf(Object node) {
      return (Thread) MEMORY.getReference(node, waiter);
    }
  }
}
