package jompt.internal.tools.profile.workspan;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import jompt.internal.tools.profile.cpu.CpuClocks;
import org.jspecify.annotations.Nullable;

/**
 * One run of a region, from its begin to its end.
 *
 * <p>Each thread writes to its own {@link RegionThread}. The caller adds them up at the end without
 * waiting for anyone. A task's result is visible before the event of its end, so the caller often
 * comes first; it then reads the running stopwatches and counts that task as ending now. A thread
 * that ends its task during that very reading may have its size counted twice or not at all.
 *
 * <p>Idleness needs a view of all members, which no task can afford. So the first event that comes
 * {@link #CENSUS_NANOS} after the last census takes the next one, before it changes its own member.
 * No member can have changed since that interval ran out, except during the census itself, and such
 * a member first leaves word of what it was doing. The result is therefore exact for long tasks and
 * a sample for short ones, at one shared write for each interval.
 */
final class RegionRun {
  static final int MAX_MEMBERS = 1 << 17;
  private static final long CENSUS_NANOS = 50_000;

  /** A greater team has a thread for each task: it is never idle, and no thread comes back. */
  private static final int MAX_SEARCHED_MEMBERS = 512;

  final RegionTotals totals;

  /** The strand that opened it. */
  final @Nullable Strand opener;

  /** A stream's elements, or 0. The caller writes it. */
  long streamSize;

  /** The whole program's chain to its begin. */
  private final Chain origin;

  /**
   * The longest of the program's chains that a task has waited for. A race may keep a shorter one.
   */
  private volatile Chain awaitedOutside = Chain.EMPTY;

  private final long begin;
  private final int poolThreads;
  private final long outsideCallerId;
  private final AtomicReference<@Nullable RegionThread> lastMember = new AtomicReference<>();
  private final AtomicInteger memberCount = new AtomicInteger();
  private final AtomicLong lastCensus;
  private volatile boolean outsideCallerWorks;
  private volatile boolean ended;

  /**
   * Begins a run.
   *
   * @param poolThreads how many workers it may use, or 0 if the pool makes one for each task
   * @param outsideCallerId the caller's thread, or -1 if that is one of those workers
   */
  RegionRun(
      RegionTotals totals,
      @Nullable Strand opener,
      int poolThreads,
      long outsideCallerId,
      long now) {
    this.totals = totals;
    this.opener = opener;
    this.origin = opener == null ? Chain.EMPTY : opener.chainInProgram(now);
    this.poolThreads = poolThreads;
    this.outsideCallerId = outsideCallerId;
    this.begin = now;
    this.lastCensus = new AtomicLong(now);
  }

  /** Returns one of its chains as a chain of the whole program. */
  Chain inProgram(Chain chain) {
    return origin.then(chain.length(), chain.trail());
  }

  @SuppressWarnings("NonAtomicVolatileUpdate")
  void awaitOutside(Chain chain) {
    awaitedOutside = awaitedOutside.join(chain);
  }

  boolean hasEnded() {
    return ended;
  }

  /** Returns the member of a thread that is about to work, or null if the team is too large. */
  @Nullable RegionThread memberFor(long threadId, WorkClock clock) {
    if (memberCount.get() <= MAX_SEARCHED_MEMBERS) {
      for (RegionThread member = lastMember.get(); member != null; member = member.earlier) {
        if (member.threadId == threadId) {
          return member;
        }
      }
    }
    if (memberCount.get() >= MAX_MEMBERS) {
      return null;
    }
    memberCount.incrementAndGet();
    if (threadId == outsideCallerId) {
      outsideCallerWorks = true;
    }
    RegionThread member = new RegionThread(this, threadId, clock, begin);
    do {
      member.earlier = lastMember.get();
    } while (!lastMember.compareAndSet(member.earlier, member));
    return member;
  }

  /** Charges the idleness since the last census, if one is due, on {@code taker}'s tallies. */
  void takeCensusIfDue(RegionThread taker, long now) {
    if (now - taker.knownCensus >= CENSUS_NANOS) {
      takeCensusUnlessTaken(taker, now);
    }
  }

  private void takeCensusUnlessTaken(RegionThread taker, long now) {
    long interval = claimCensus(taker, now);
    if (interval > 0 && memberCount.get() <= MAX_SEARCHED_MEMBERS) {
      chargeIdleness(taker, now, interval);
    }
  }

  /** Returns the time since the last census if the next is the taker's to take, and otherwise 0. */
  long claimCensus(RegionThread taker, long now) {
    long last = lastCensus.get();
    boolean claimed = now - last >= CENSUS_NANOS && lastCensus.compareAndSet(last, now);
    taker.learnOfCensus(claimed ? now : lastCensus.get());
    return claimed ? now - last : 0;
  }

  /** Shares an interval's idleness among the sites that were busy at the census which ends it. */
  void chargeIdleness(RegionThread taker, long census, long interval) {
    int busy = 0;
    for (RegionThread member = lastMember.get(); member != null; member = member.earlier) {
      busy += member.busySiteAt(census) == RegionThread.IDLE ? 0 : 1;
    }
    int idle = threads() - busy;
    if (busy == 0 || idle <= 0) {
      return;
    }
    long share = interval * idle / busy;
    for (RegionThread member = lastMember.get(); member != null; member = member.earlier) {
      int site = member.busySiteAt(census);
      if (site != RegionThread.IDLE) {
        taker.tally(site).idleNanos += share;
      }
    }
  }

  /** Adds this run to its site's totals. */
  RunResult end(long now) {
    ended = true;
    // The last census needs tallies that the calling thread may write.
    RegionThread closer =
        new RegionThread(this, -1, new WorkClock(CpuClocks.NONE, -1, 0, now), begin);
    takeCensusIfDue(closer, now);
    closer.earlier = lastMember.getAndSet(null);

    IdealSchedule schedule = new IdealSchedule();
    Chain criticalPath = Chain.EMPTY;
    long[] work = new long[RegionTotals.MAX_TASK_SITES];
    long[] idle = new long[RegionTotals.MAX_TASK_SITES];
    long[] tasks = new long[RegionTotals.MAX_TASK_SITES];
    long blocked = 0;
    long elapsed = 0;
    long chunks = 0;
    LockTimes locks = new LockTimes();
    for (RegionThread member = closer; member != null; member = member.earlier) {
      schedule.addAll(member.schedule);
      for (TaskRun task = member.unfinished; task != null; task = task.outer()) {
        criticalPath = criticalPath.join(task.chainAt(now));
        task.cutOff(schedule, now);
      }
      // A task is in the longest chain before it leaves the unfinished ones.
      VarHandle.acquireFence();
      criticalPath = criticalPath.join(member.longest);
      blocked += Stopwatch.read(member.blockedWatch, now);
      elapsed += Stopwatch.read(member.elapsedWatch, now);
      chunks += member.chunks;
      locks.addAll(member.locks);
      @Nullable SiteTally[] tallies = member.tallies();
      for (int site = 0; site < tallies.length; site++) {
        SiteTally tally = tallies[site];
        if (tally != null) {
          work[site] += member.clock.read(tally.workWatch, now);
          idle[site] += tally.idleNanos;
          tasks[site] += tally.tasks;
          tally.addSizesTo(totals.taskSite(site));
        }
      }
    }

    long wall = now - begin;
    long stalled = Math.max(0, elapsed - sum(work));
    long busy = sum(work) + stalled + blocked;
    long offered = Math.max(wall * threads(), busy);
    // Threads that help a nested region look idle from here, though their time counts as work.
    double idleScale = Math.min(1, (double) (offered - busy) / Math.max(1, sum(idle)));
    for (int site = 0; site < tasks.length; site++) {
      if (tasks[site] > 0) {
        totals.taskSite(site).addTasks(tasks[site], work[site], Math.round(idle[site] * idleScale));
      }
    }
    StreamSplit split = new StreamSplit(streamSize, chunks, poolThreads);
    RunResult result =
        new RunResult(
            wall,
            sum(work),
            blocked,
            stalled,
            offered,
            criticalPath,
            split.splittableNanos(criticalPath, sum(work)),
            split.isUnsplit(criticalPath, sum(work)),
            locks,
            awaitedOutside);
    totals.addRun(result, schedule);
    return result;
  }

  private int threads() {
    if (poolThreads == 0) {
      return memberCount.get();
    }
    return outsideCallerWorks ? poolThreads + 1 : poolThreads;
  }

  private static long sum(long[] values) {
    long sum = 0;
    for (long value : values) {
      sum += value;
    }
    return sum;
  }
}
