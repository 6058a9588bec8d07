package jompt.internal.tools.diagnosis.hangs;

import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jompt.ompt.waits.BarrierView;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitSnapshot;
import jompt.ompt.waits.WaitView;
import org.jspecify.annotations.Nullable;

/** What has stayed the same between two snapshots. Nothing else may count toward a hang. */
final class Scene {
  /** Waits that something other than one of the application's threads may end. */
  private static final Set<WaitKind> OPEN_TO_THE_WORLD =
      EnumSet.of(WaitKind.SLEEP, WaitKind.IO, WaitKind.PARK, WaitKind.CARRIER, WaitKind.GROUP);

  private final WaitSnapshot before;
  private final WaitSnapshot now;
  private final Map<Long, WaitView> earlierWaits = new HashMap<>();
  private final Map<Long, ThreadView> threads = new LinkedHashMap<>();
  private final Map<Long, PoolView> earlierPools = new HashMap<>();
  private final Map<Long, PoolView> pools = new LinkedHashMap<>();

  Scene(WaitSnapshot before, WaitSnapshot now) {
    this.before = before;
    this.now = now;
    before.threads().forEach(thread -> earlierWaits.put(thread.id(), thread.waiting()));
    before.pools().forEach(pool -> earlierPools.put(pool.load().id(), pool));
    now.threads().forEach(thread -> threads.put(thread.id(), thread));
    now.pools().forEach(pool -> pools.put(pool.load().id(), pool));
  }

  Collection<ThreadView> threads() {
    return threads.values();
  }

  Collection<PoolView> pools() {
    return pools.values();
  }

  List<BarrierView> barriers() {
    return now.barriers();
  }

  @Nullable ThreadView thread(long id) {
    return threads.get(id);
  }

  List<ThreadView> threads(List<Long> ids) {
    return ids.stream().map(threads::get).filter(Objects::nonNull).toList();
  }

  @Nullable PoolView pool(long id) {
    return pools.get(id);
  }

  private WaitView earlierWaitOf(ThreadView thread) {
    return earlierWaits.getOrDefault(thread.id(), WaitView.NONE);
  }

  /** Returns whether a thread has been in one and the same wait throughout. */
  boolean isStill(ThreadView thread) {
    WaitView earlier = earlierWaitOf(thread);
    WaitView later = thread.waiting();
    return earlier.isSettled()
        && later.isSettled()
        && earlier.kind() == later.kind()
        && earlier.token() == later.token();
  }

  /** Returns whether a thread was in this kind of wait both times, if not in the same one. */
  boolean staysIn(ThreadView thread, WaitKind kind) {
    return thread.waiting().kind() == kind && earlierWaitOf(thread).kind() == kind;
  }

  /** Returns the needs that a still thread had both times. */
  List<Need> needsOf(ThreadView thread) {
    List<Need> earlier = earlierWaitOf(thread).needs();
    return isStill(thread)
        ? thread.waiting().needs().stream().filter(earlier::contains).toList()
        : List.of();
  }

  /**
   * Returns whether a pool has the same workers, has got through no task and will add no thread.
   */
  boolean isFull(PoolView pool) {
    PoolView earlier = earlierPools.get(pool.load().id());
    return earlier != null
        && pool.capacity() != PoolView.Capacity.SPARE
        && earlier.load().progress() == pool.load().progress()
        && Set.copyOf(earlier.workers()).equals(Set.copyOf(pool.workers()));
  }

  /** Returns whether a full pool had tasks queued both times. */
  boolean hasBacklog(PoolView pool) {
    PoolView earlier = earlierPools.get(pool.load().id());
    return isFull(pool)
        && pool.load().queued() > 0
        && earlier != null
        && earlier.load().queued() > 0;
  }

  /**
   * Returns whether every thread waits, without a time limit, for something that only another of
   * them could do. Then no wait can end, whatever its cause.
   */
  boolean isStandstill() {
    return before.hasEveryThread()
        && now.hasEveryThread()
        && threads.keySet().equals(earlierWaits.keySet())
        && threads().stream()
            .allMatch(
                thread ->
                    isStill(thread)
                        && !thread.waiting().isTimed()
                        && !OPEN_TO_THE_WORLD.contains(thread.waiting().kind()));
  }
}
