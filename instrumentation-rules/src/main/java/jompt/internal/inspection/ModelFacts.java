package jompt.internal.inspection;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.LongPredicate;
import jompt.internal.model.Facts;
import jompt.internal.rules.threads.PinCounts;
import jompt.ompt.Ompt;
import jompt.ompt.Pool;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import jompt.ompt.waits.BarrierView.Absentee;
import jompt.ompt.waits.Pinning;
import org.jspecify.annotations.Nullable;

/** What only the hooks can know. All of it is absent for what happened before they were there. */
final class ModelFacts {
  private final @Nullable Ompt ompt;

  ModelFacts(@Nullable Ompt ompt) {
    this.ompt = ompt;
  }

  boolean isWatching() {
    return ompt != null;
  }

  IdentityHashMap<Object, String> poolNames() {
    IdentityHashMap<Object, String> names = new IdentityHashMap<>();
    for (Pool pool : ompt == null ? List.<Pool>of() : ompt.pools()) {
      Object executor = pool.executor();
      if (executor != null) {
        names.put(executor, pool.name());
      }
    }
    return names;
  }

  /** Returns where the object that a thread waits for was created. */
  @Nullable String originOfWait(Thread thread) {
    WaitId waitId = ompt == null ? null : ompt.getState(thread).waitId();
    return waitId != null && isSite(waitId.name()) ? waitId.name() : null;
  }

  /** Returns whether a name of the model's is a place in the code, and not only a class. */
  static boolean isSite(String name) {
    return name.endsWith(")");
  }

  boolean waitsAtBarrier(Thread thread) {
    return ompt != null && ompt.getState(thread).state() == ThreadState.WAIT_BARRIER_EXPLICIT;
  }

  List<Pinning> pinnings() {
    return ompt == null ? List.of() : PinCounts.of(ompt);
  }

  static boolean belongsToAgent(Thread thread) {
    return thread.getName().startsWith("jompt-") || Facts.isUnwatched(thread);
  }

  static @Nullable Object awaitedObject(Thread thread) {
    return Facts.awaitedObject(thread);
  }

  static @Nullable Object runningFuture(Thread thread) {
    return Facts.runningFuture(thread);
  }

  /** Returns the last threads to arrive at a barrier without deregistering. */
  static List<Absentee> registeredArrivers(Object barrier, LongPredicate isAlive) {
    return Facts.pastArrivers(barrier).stream()
        .filter(arrival -> !arrival.deregistered())
        .map(
            arrival ->
                new Absentee(
                    arrival.threadId(),
                    arrival.threadName(),
                    arrival.phase(),
                    !isAlive.test(arrival.threadId())))
        .toList();
  }
}
