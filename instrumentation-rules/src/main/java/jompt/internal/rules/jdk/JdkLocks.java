package jompt.internal.rules.jdk;

import static jompt.internal.rules.jdk.Fields.MEMORY;

import jompt.internal.model.Model;
import jompt.internal.model.Running;
import jompt.internal.model.locks.Blame;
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
  public record Nodes(long next, long status, long waiter) {
    static Nodes of(String name) {
      Class<?> node = Fields.requiredClass(name);
      return new Nodes(
          Fields.offset(node, "next"),
          Fields.offset(node, "status"),
          Fields.offset(node, "waiter"));
    }

    /**
     * Returns the blame for a release that is about to wake the thread queued after {@code head}.
     */
    public @Nullable Blame blameForWaking(Object lock, @Nullable Object head) {
      Object first = head == null ? null : MEMORY.getReference(head, next);
      Model model = first == null || MEMORY.getInt(first, status) == 0 ? null : Running.model();
      return model == null || first == null
          ? null
          : Blame.beforeWaking(model, lock, waiterOf(first));
    }

    public @Nullable Thread waiterOf(Object node) {
      return (Thread) MEMORY.getReference(node, waiter);
    }
  }
}
