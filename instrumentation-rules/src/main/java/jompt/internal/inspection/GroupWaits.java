package jompt.internal.inspection;

import java.util.Collection;
import java.util.List;
import jompt.internal.model.inquiry.Facts;
import jompt.internal.rules.fields.PrivateField;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/**
 * Explains waits for a whole group of tasks: {@code awaitTermination}, {@code close} and a {@code
 * StructuredTaskScope}'s {@code join}. Each can be called off, so none is certain.
 */
final class GroupWaits {
  private static final int MAX_MEMBERS = 500;
  private static final PrivateField TERMINATION =
      PrivateField.concurrent("ThreadPoolExecutor", "termination");
  private static final PrivateField PER_TASK_THREADS =
      PrivateField.concurrent("ThreadPerTaskExecutor", "threads");

  private static final PrivateField PER_TASK_END =
      PrivateField.concurrent("ThreadPerTaskExecutor", "terminationSignal");

  private static final PrivateField FLOCK =
      PrivateField.of("jdk.internal.misc.ThreadFlock$ThreadContainerImpl", "flock");
  private static final PrivateField FLOCK_THREADS =
      PrivateField.of("jdk.internal.misc.ThreadFlock", "threads");

  private GroupWaits() {}

  /** Returns null if the thread waits for no group that can be found. */
  static @Nullable Cause explain(
      ThreadReading waiter, Census census, PoolCensus pools, JvmThreads threads) {
    Collection<?> members = membersAwaitedBy(waiter, pools, threads);
    if (members == null) {
      return null;
    }
    List<Need> needs =
        members.stream()
            .limit(MAX_MEMBERS)
            .map(member -> Need.ofThread(Role.RUNNER, false, census.include((Thread) member)))
            .toList();
    return new Cause(WaitKind.GROUP, null, !needs.isEmpty(), needs);
  }

  @SuppressWarnings("ReferenceEquality")
  private static @Nullable Collection<?> membersAwaitedBy(
      ThreadReading waiter, PoolCensus pools, JvmThreads threads) {
    if (waiter.stack().isCalling(".ThreadFlock", "awaitAll")) {
      return (Collection<?>)
          FLOCK_THREADS.find(FLOCK.find(JvmThreads.innermostScopeOf(waiter.thread)));
    }
    if (!waiter.stack().isCalling("", "awaitTermination")) {
      return null;
    }
    Object awaited = Facts.awaitedObject(waiter.thread);
    for (PoolState pool : pools.all()) {
      if ((pool.pool == awaited && !pool.workers.isEmpty())
          || (waiter.blocker != null && TERMINATION.find(pool.pool) == waiter.blocker)) {
        return pool.workers;
      }
    }
    return threads
        .containers()
        .filter(
            each ->
                waiter.blocker != null
                    && LockWaits.syncOfLatch(PER_TASK_END.find(each)) == waiter.blocker)
        .findAny()
        .map(executor -> (Collection<?>) PER_TASK_THREADS.find(executor))
        .orElse(null);
  }
}
