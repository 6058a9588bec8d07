package jompt.internal.model.inquiry;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import jompt.internal.model.barriers.BarrierRecord;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.counters.Totals;
import jompt.internal.model.locks.LockAccount;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.resources.ResourceRecord;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.Sleeper;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.ompt.Frames;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Reads every thread's counters, and keeps what only the agent's side knows: the waits that it has
 * sampled, and the totals that it has given out. Hooks never come here, so it may lock.
 */
public final class Accountant {
  private final Model model;
  private final ReentrantLock lock = new ReentrantLock();

  /** For each group, the time to move from work to the waits that no hook sees. */
  private final Map<Series, long[]> corrections = new HashMap<>();

  private final Map<Series, long[]> lastGiven = new HashMap<>();
  private final AtomicLong hookFaults = new AtomicLong();
  private final TaskBalance balance;
  private List<Series> ended = List.of();
  private volatile Map<Series, Integer> waitingAtMonitors = Map.of();
  private final AtomicReference<Map<String, Boolean>> rules = new AtomicReference<>(Map.of());
  private volatile long stoppedAt = Clock.NEVER;

  public Accountant(Model model) {
    this.model = model;
    this.balance = new TaskBalance(model);
  }

  /** Says whether some rules are active. Any thread may, at any time. */
  public void setRules(Map<String, Boolean> active) {
    rules.updateAndGet(
        before -> {
          Map<String, Boolean> all = new LinkedHashMap<>(before);
          all.putAll(active);
          return Collections.unmodifiableMap(all);
        });
  }

  public void setWaitingAtMonitors(Map<Series, Integer> waiting) {
    waitingAtMonitors = waiting;
  }

  /** Lets the series of what no longer lives expire, unless a reader is at work. */
  public void tryExpire() {
    if (!lock.tryLock()) {
      return;
    }
    try {
      Set<@Nullable Series> alive = new HashSet<>();
      for (ThreadRecord thread : model.threads.all()) {
        alive.add(thread.time.group());
      }
      for (Sleeper sleeper : model.threads.sleepers()) {
        alive.add(sleeper.counters());
      }
      for (PoolRecord pool : model.pools.all()) {
        alive.add(pool.hasEnded() || pool.refersTo(null) ? null : pool.groupIfNamed());
      }
      for (ObjectRecord object : model.objects.lasting()) {
        alive.add(seriesOf(object.part()));
      }
      ended = model.catalog.expire(alive, model.clock.now());
    } finally {
      lock.unlock();
    }
  }

  private static @Nullable Series seriesOf(@Nullable Object part) {
    if (part instanceof BarrierRecord barrier) {
      return barrier.series;
    }
    if (part instanceof ResourceRecord resource) {
      return resource.seriesIfNamed();
    }
    return part instanceof LockAccount lock ? lock.seriesIfNamed() : null;
  }

  public void stopClock() {
    stoppedAt = model.clock.now();
  }

  /**
   * Bills the last {@code nanos} to the state that each blocked thread is in, unless a reader is at
   * work.
   */
  public boolean trySample(List<ThreadRecord> threads, long nanos) {
    if (!lock.tryLock()) {
      return false;
    }
    try {
      long now = model.clock.now();
      for (ThreadRecord thread : threads) {
        sample(thread, now, nanos);
      }
      model.totals.foldClosedLedgers();
      return true;
    } finally {
      lock.unlock();
    }
  }

  private void sample(ThreadRecord thread, long now, long nanos) {
    Series group = thread.time.group();
    ThreadState work = thread.top().state;
    ThreadState wait = group == null ? null : States.unseenWait(thread);
    if (group == null || wait == null) {
      thread.lastSeenRunning = now;
      return;
    }
    thread.lastSeenBlocked = now;
    long[] correction = Totals.countsOf(corrections, group);
    correction[Layout.timeIn(work)] -= nanos;
    correction[Layout.timeIn(wait)] += nanos;
  }

  Statistics statistics() {
    ThreadRecord caller = model.stopped ? null : model.threads.enterSlowly(Thread.currentThread());
    try {
      Gauges gauges = new Gauges();
      Map<Series, long[]> counts;
      List<Series> endedNow;
      long uptime;
      lock.lock();
      try {
        uptime = Math.min(stoppedAt, model.clock.now());
        counts = readCounters(gauges);
        endedNow = ended;
      } finally {
        lock.unlock();
      }
      return new StatisticsBuilder(model.probes, counts, gauges)
          .build(uptime, endedNow, Objects.requireNonNull(rules.get()), dropped());
    } finally {
      if (caller != null) {
        caller.busy = false;
      }
    }
  }

  private void readPools(List<PoolRecord> pools, Gauges gauges) {
    for (PoolRecord pool : pools) {
      Object executor = pool.executor();
      Series group = pool.groupIfNamed();
      if (executor != null && group != null && !pool.hasEnded()) {
        gauges.addPool(group, pool.reader, executor);
      }
    }
  }

  private void readResources(Gauges gauges) {
    if (model.catalog.hasAny(Series.Kind.RESOURCE)) {
      for (ObjectRecord object : model.objects.lasting()) {
        if (object.part() instanceof ResourceRecord resource
            && resource.seriesIfNamed() != null
            && !object.refersTo(null)) {
          gauges.addResource(Objects.requireNonNull(resource.seriesIfNamed()), resource);
        }
      }
    }
  }

  private void readThreads(Map<Series, long[]> counts, Gauges gauges, long now) {
    for (ThreadRecord thread : model.threads.all()) {
      Series group = thread.time.group();
      if (group != null && thread.time.isDormant()) {
        gauges.of(group).queued += thread.pool == null ? 0 : 1;
      } else if (group != null) {
        thread.time.addUnderWay(Totals.countsOf(counts, group), now);
        gauges.addThreads(group, States.of(thread), thread.pool != null, 1);
        Series contended = thread.top() instanceof Wait wait ? wait.contendedSeries() : null;
        if (contended != null) {
          gauges.of(contended).waiting++;
        }
      }
    }
    readSleepers(counts, gauges, now);
    waitingAtMonitors.forEach((monitor, waiting) -> gauges.of(monitor).waiting = waiting);
  }

  /** There may be a million, and most are like their neighbour. Those are added as one. */
  private void readSleepers(Map<Series, long[]> counts, Gauges gauges, long now) {
    List<Sleeper> sleepers = model.threads.sleepers();
    for (int from = 0, to = 0; from < sleepers.size(); from = to) {
      Sleeper first = sleepers.get(from);
      long nanos = 0;
      for (; to < sleepers.size() && sleepers.get(to).isLike(first); to++) {
        nanos += Math.max(0, now - sleepers.get(to).since);
      }
      Totals.countsOf(counts, first.counters())[Layout.timeIn(first.state)] += nanos;
      gauges.addThreads(first.counters(), first.state, first.pool() != null, to - from);
    }
  }

  private Map<Series, long[]> readCounters(Gauges gauges) {
    List<PoolRecord> pools = model.pools.all();
    Set<PoolRecord> over = TaskBalance.over(pools);
    Map<Series, long[]> counts = model.totals.read();
    long now = model.clock.now();
    for (Series pool : model.catalog.all(Series.Kind.POOL)) {
      Totals.countsOf(counts, pool)[Layout.SUBMITTED] += pool.otherSubmissions.get();
    }
    readThreads(counts, gauges, now);
    readPools(pools, gauges);
    readResources(gauges);
    Carriers.read(model, counts, gauges);
    if (model.counts && !model.stopped) {
      balance.settle(counts, pools, over, now);
    }
    Totals.addAll(corrections, counts);
    lastGiven.keySet().removeIf(series -> series.current() != series);
    for (Series series : lastGiven.keySet()) {
      Totals.countsOf(counts, series);
    }
    for (Map.Entry<Series, long[]> entry : counts.entrySet()) {
      Series series = entry.getKey();
      if (series.kind == Series.Kind.POOL
          || series.kind == Series.Kind.GROUP
          || series.owner == Frames.Owner.RUNTIME) {
        keepFromFalling(entry.getValue(), Totals.countsOf(lastGiven, series));
      }
    }
    return counts;
  }

  /** A stretch that is being moved to a ledger, or to another state, may be missed for a moment. */
  private static void keepFromFalling(long[] counts, long[] given) {
    for (int i = 0; i < counts.length; i++) {
      counts[i] = Math.max(counts[i], given[i]);
      given[i] = counts[i];
    }
  }

  private Map<String, Long> dropped() {
    Map<String, Long> dropped = model.drops.read();
    dropped.put("hooks", hookFaults.accumulateAndGet(Running.faults, Math::max));
    dropped.put("callbacks", model.tools.lostCallbacks());
    dropped.put("warnings", model.tools.warnings().dropped());
    return Collections.unmodifiableMap(dropped);
  }
}
