package jompt.internal.model.inquiry;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import jompt.internal.model.Model;
import jompt.internal.model.Running;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.counters.Totals;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Statistics;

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
  private volatile Map<String, Boolean> rules = Map.of();
  private volatile long stoppedAt = Clock.NEVER;

  public Accountant(Model model) {
    this.model = model;
  }

  public void setRules(Map<String, Boolean> active) {
    rules = Collections.unmodifiableMap(new LinkedHashMap<>(active));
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
      StatisticsBuilder builder = new StatisticsBuilder();
      addQueues(builder);
      lock.lock();
      try {
        return builder.build(
            Math.min(stoppedAt, model.clock.now()), readCounters(builder), rules, dropped());
      } finally {
        lock.unlock();
      }
    } finally {
      if (caller != null) {
        caller.busy = false;
      }
    }
  }

  private void addQueues(StatisticsBuilder builder) {
    for (PoolRecord pool : model.pools.all()) {
      Object executor = pool.executor();
      if (executor != null && pool.group != null) {
        builder.addQueued(pool.group, model.platform.queuedTasks(executor));
      }
    }
  }

  private Map<Series, long[]> readCounters(StatisticsBuilder builder) {
    Map<Series, long[]> counts = model.totals.read();
    for (Series group : builder.groups()) {
      Totals.countsOf(counts, group);
    }
    long now = model.clock.now();
    for (ThreadRecord thread : model.threads.all()) {
      Series group = thread.time.group();
      if (group != null && thread.time.isDormant()) {
        builder.addQueued(group, thread.pool == null ? 0 : 1);
        Totals.countsOf(counts, group);
      } else if (group != null) {
        thread.time.addUnderWay(Totals.countsOf(counts, group), now);
        builder.addThread(group, States.of(thread), thread.pool != null);
      }
    }
    for (Map.Entry<Series, long[]> correction : corrections.entrySet()) {
      long[] sums = Totals.countsOf(counts, correction.getKey());
      for (int i = 0; i < sums.length; i++) {
        sums[i] += correction.getValue()[i];
      }
    }
    for (Series group : lastGiven.keySet()) {
      Totals.countsOf(counts, group);
    }
    for (Map.Entry<Series, long[]> entry : counts.entrySet()) {
      if (entry.getKey().kind == Series.Kind.GROUP) {
        keepFromFalling(entry.getValue(), Totals.countsOf(lastGiven, entry.getKey()));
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
