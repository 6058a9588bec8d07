package jompt.internal.inspection;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import jompt.internal.model.barriers.Arrival;
import jompt.internal.model.inquiry.Facts;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.rules.threads.PinCounts;
import jompt.ompt.Ompt;
import jompt.ompt.OmptThread;
import jompt.ompt.Pool;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.PoolStatistics;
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

  long stillNanos() {
    return ompt == null ? 0 : ompt.stillNanos();
  }

  List<PoolRecord> pools() {
    return ompt == null ? List.of() : Facts.pools();
  }

  Identity identityOf(PoolRecord pool) {
    return ompt == null ? Identity.named(pool.name()) : ompt.identityOf(pool);
  }

  @Nullable Object poolOf(Thread thread) {
    return ompt == null
        ? null
        : ompt.getThreadData(thread).map(OmptThread::pool).map(Pool::executor).orElse(null);
  }

  /**
   * Returns what the counters say that a pool has queued, or -1. It adds them all up, so it is
   * slow.
   */
  long queuedIn(Identity pool) {
    return ompt == null
        ? -1
        : ompt.statistics().pools().stream()
            .filter(each -> each.identity().equals(pool))
            .mapToLong(PoolStatistics::queued)
            .findAny()
            .orElse(-1);
  }

  /** Returns where the object that a thread waits for was created. */
  @Nullable String originOfWait(Thread thread) {
    WaitId waitId = ompt == null ? null : ompt.getState(thread).waitId();
    String name = waitId == null ? "" : waitId.name();
    // The model names an object by its class where it knows no place in the code.
    return name.endsWith(")") ? name : null;
  }

  boolean isIn(ThreadState state, Thread thread) {
    return ompt != null && ompt.getState(thread).state() == state;
  }

  List<Pinning> pinnings() {
    return ompt == null ? List.of() : PinCounts.of(ompt);
  }

  /** Returns the last threads to arrive at a barrier without deregistering. */
  static List<Absentee> registeredArrivers(
      Object barrier, Function<Collection<Long>, Set<Long>> endedAmong) {
    List<Arrival> arrivals =
        Facts.pastArrivers(barrier).stream().filter(arrival -> !arrival.deregistered()).toList();
    Set<Long> ended = endedAmong.apply(arrivals.stream().map(Arrival::threadId).toList());
    return arrivals.stream()
        .map(
            arrival ->
                new Absentee(
                    arrival.threadId(),
                    arrival.threadName(),
                    arrival.phase(),
                    ended.contains(arrival.threadId())))
        .toList();
  }
}
