package jompt.internal.tools.diagnosis.hangs;

import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.BarrierView;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.ResourceView;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.ThreadView.Trait;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitSnapshot;
import jompt.ompt.waits.WaitView;
import org.jspecify.annotations.Nullable;

/** What has stayed the same between two snapshots. Nothing else may count toward a hang. */
final class Scene {
  static final Set<WaitKind> AT_A_LOCK =
      EnumSet.of(
          WaitKind.LOCK,
          WaitKind.READ_LOCK,
          WaitKind.WRITE_LOCK,
          WaitKind.MONITOR,
          WaitKind.CLASS_INIT);

  /** Waits that something other than one of the application's threads may end. */
  private static final Set<WaitKind> OPEN_TO_THE_WORLD =
      EnumSet.of(WaitKind.SLEEP, WaitKind.IO, WaitKind.PROCESS, WaitKind.CARRIER);

  /** Waits of which too little is known to build a proof on. */
  private static final Set<WaitKind> OBSCURE =
      EnumSet.of(WaitKind.PARK, WaitKind.GROUP, WaitKind.SPIN, WaitKind.RESOURCE);

  private final WaitSnapshot before;
  private final WaitSnapshot now;

  private final Map<Long, ThreadView> threads = new LinkedHashMap<>();
  private final Map<Long, PoolView> earlierPools = new HashMap<>();
  private final Map<Long, PoolView> pools = new LinkedHashMap<>();

  private final Map<Long, ThreadView> earlierThreads = new HashMap<>();
  private final Map<Long, PoolView> poolsByWorker = new HashMap<>();

  Scene(WaitSnapshot before, WaitSnapshot now) {
    this.before = before;
    this.now = now;
    before.threads().forEach(thread -> earlierThreads.put(thread.id(), thread));
    now.pools().forEach(pool -> pool.workers().forEach(id -> poolsByWorker.put(id, pool)));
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
    ThreadView earlier = earlierThreads.get(thread.id());
    return earlier == null ? WaitView.NONE : earlier.waiting();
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

  /** Returns whether a thread waited for the same object both times, but has been woken between. */
  boolean hasWaitedAnew(ThreadView thread) {
    WaitView earlier = earlierWaitOf(thread);
    return Objects.equals(earlier.object(), thread.waiting().object())
        && earlier.kind() == thread.waiting().kind()
        && earlier.token() != thread.waiting().token();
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
   * Returns whether every thread is idle with no work in sight, or waits, without a time limit, for
   * something that only another of them could do.
   */
  boolean canNoThreadRun() {
    return before.hasEveryThread()
        && now.hasEveryThread()
        && before.jvm().virtualProgress() == now.jvm().virtualProgress()
        && threads.keySet().equals(earlierThreads.keySet())
        && threads().stream()
            .flatMap(thread -> thread.waiting().needs().stream())
            .allMatch(need -> threads.keySet().containsAll(need.threads()))
        && threads().stream()
            .allMatch(
                thread ->
                    thread.waiting().kind() == WaitKind.IDLE
                        ? staysIn(thread, WaitKind.IDLE) && !thread.is(Trait.MAY_GET_WORK)
                        : isStill(thread)
                            && !thread.waiting().isTimed()
                            && !OPEN_TO_THE_WORLD.contains(thread.waiting().kind()));
  }

  /** Returns whether that is certain to last: not even an idle worker's keep-alive will run out. */
  boolean isStandstill() {
    return canNoThreadRun()
        && threads().stream()
            .allMatch(
                thread ->
                    isStill(thread)
                        && !thread.waiting().isTimed()
                        && !OBSCURE.contains(thread.waiting().kind()));
  }

  /** Returns whether a thread has got nowhere. One that polls, with sleeps between, has not. */
  boolean isBlocked(ThreadView thread) {
    ThreadView earlier = earlierThreads.get(thread.id());
    return switch (thread.waiting().kind()) {
      case NONE, IDLE, ENDED -> false;
      case SLEEP ->
          earlier != null
              && staysIn(thread, WaitKind.SLEEP)
              && earlier.frames().equals(thread.frames());
      default -> isStill(thread);
    };
  }

  /** Returns whether a thread had a trait both times, and was not seen to wait between. */
  boolean keeps(ThreadView thread, Trait trait) {
    ThreadView earlier = earlierThreads.get(thread.id());
    return earlier != null
        && earlier.is(trait)
        && thread.is(trait)
        && thread.waiting().nanos() >= earlier.waiting().nanos();
  }

  @Nullable PoolView poolOf(ThreadView thread) {
    return poolsByWorker.get(thread.id());
  }

  /** Returns whether a thread is a pool's worker that has had no task. */
  boolean isIdleWorker(ThreadView thread) {
    PoolView pool = poolOf(thread);
    return pool != null
        && pool.load().busy() < pool.load().workers()
        && staysIn(thread, WaitKind.IDLE)
        && !thread.is(Trait.ACCEPTS);
  }

  boolean isEventLoop(PoolView pool) {
    return threads(pool.workers()).stream().anyMatch(thread -> thread.is(Trait.EVENT_LOOP));
  }

  @Nullable PoolView earlier(PoolView pool) {
    return earlierPools.get(pool.load().id());
  }

  /** Returns the resources that had waiters both times, and no progress between. */
  List<ResourceView> stillResources() {
    return now.resources().stream()
        .filter(
            later ->
                before.resources().stream()
                    .anyMatch(
                        earlier ->
                            earlier.resource().id() == later.resource().id()
                                && earlier.progress() == later.progress()))
        .toList();
  }

  WaitSnapshot.Jvm jvm() {
    return now.jvm();
  }

  static long longestWait(Collection<ThreadView> threads) {
    return threads.stream().mapToLong(thread -> thread.waiting().nanos()).max().orElse(0);
  }

  static long shortestWait(Collection<ThreadView> threads) {
    return threads.stream().mapToLong(thread -> thread.waiting().nanos()).min().orElse(0);
  }

  /** Groups threads by the object that they wait for. */
  static Collection<List<ThreadView>> byObject(Stream<ThreadView> waiters) {
    return waiters
        .collect(Collectors.groupingBy(Scene::objectIdOf, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  static long objectIdOf(ThreadView waiter) {
    Awaited object = waiter.waiting().object();
    return object == null ? waiter.id() : object.id();
  }
}
