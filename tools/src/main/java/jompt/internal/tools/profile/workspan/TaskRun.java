package jompt.internal.tools.profile.workspan;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One task of a region. Its creator writes it until it is handed over, then the thread that runs
 * it. Threads that join it only call {@link #chainAt}.
 *
 * <p>A task without a member is not timed: it has not begun, or it is a caller that only blocks.
 */
final class TaskRun {
  /** What a task does while no other is on top of it. */
  enum Activity {
    WORKING,
    /** Waits for other tasks, so its thread is idle. */
    JOINING,
    /** Waits for anything else, so it holds on to its thread. */
    BLOCKED,
    /** Waits for a region that it opened. */
    NESTING
  }

  final RegionRun region;
  private final int site;

  /** The creator of an undeferred task, which goes on only when this has ended. */
  private final @Nullable TaskRun continuation;

  private Activity activity = Activity.WORKING;
  private int nestedSite;
  private @Nullable Member member;
  private @Nullable TaskRun outer;

  private long workWatch;
  private long workAtLapStart;

  /** The chain to this task's creation or latest join, and how much of its own work that covers. */
  private Chain base;

  private long workInBase;
  private boolean countedInBase;
  private @Nullable Chain finalChain;

  private int openGroups;
  private @Nullable TaskRun lastInGroup;
  private @Nullable TaskRun earlierInGroup;

  TaskRun(RegionRun region, int site, Chain base, @Nullable TaskRun continuation) {
    this.region = region;
    this.site = site;
    this.base = base;
    this.continuation = continuation;
  }

  /** Returns the unfinished task of the same member beneath this one. */
  @Nullable TaskRun outer() {
    return outer;
  }

  TaskRun createChild(int childSite, boolean undeferred, long now) {
    TaskRun child = new TaskRun(region, childSite, chainAt(now), undeferred ? this : null);
    if (openGroups > 0 && !undeferred) {
      child.earlierInGroup = lastInGroup;
      lastInGroup = child;
    }
    return child;
  }

  void begin(Member runner) {
    member = runner;
    outer = runner.unfinished;
    runner.unfinished = this;
    runner.tally(site).tasks++;
  }

  /** Starts the clocks, as the task gets to the top of its thread. */
  void resume(long now) {
    Member runner = member;
    if (runner == null || activity == Activity.JOINING) {
      return;
    }
    region.takeCensusIfDue(runner, now);
    runner.busySite = activity == Activity.NESTING ? nestedSite : site;
    if (activity == Activity.WORKING) {
      workAtLapStart = Stopwatch.read(workWatch, now);
      workWatch = Stopwatch.started(workWatch, now);
      SiteTally tally = runner.tally(site);
      tally.workWatch = Stopwatch.started(tally.workWatch, now);
    } else if (activity == Activity.BLOCKED) {
      runner.blockedWatch = Stopwatch.started(runner.blockedWatch, now);
    }
  }

  /** Stops whatever {@link #resume} started. */
  void pause(long now) {
    Member runner = member;
    if (runner == null || runner.busySite == Member.IDLE) {
      return;
    }
    region.takeCensusIfDue(runner, now);
    runner.busySite = Member.IDLE;
    if (Stopwatch.isRunning(workWatch)) {
      scheduleLap(runner.schedule, now);
      workWatch = Stopwatch.stopped(workWatch, now);
      SiteTally tally = runner.tally(site);
      tally.workWatch = Stopwatch.stopped(tally.workWatch, now);
    } else if (Stopwatch.isRunning(runner.blockedWatch)) {
      runner.blockedWatch = Stopwatch.stopped(runner.blockedWatch, now);
    }
  }

  void change(Activity next, long now) {
    pause(now);
    activity = next;
    resume(now);
  }

  /** Ends a task that has been paused. */
  void finish(long now) {
    Member runner = member;
    if (runner == null) {
      return;
    }
    Chain chain = chainAt(now);
    finalChain = chain;
    runner.longest = runner.longest.join(chain);
    runner.tally(site).recordSize(Stopwatch.read(workWatch, now));
    VarHandle.releaseFence();
    runner.unfinished = outer;
    outer = null;
    if (continuation != null && continuation.member != null) {
      continuation.follow(chain, now);
    }
  }

  /** Accounts for the task as if it ended now, because its region does. */
  void cutOff(IdealSchedule schedule, long now) {
    if (Stopwatch.isRunning(workWatch)) {
      schedule.add(lapPosition(), lapNanos(now), lapNanos(now));
    }
    region.totals.taskSite(site).addSize(Stopwatch.read(workWatch, now));
  }

  /** Returns the longest chain that leads to where the task is now. */
  Chain chainAt(long now) {
    Chain known = finalChain;
    if (known != null) {
      return known;
    }
    if (member == null) {
      return base;
    }
    long work = Math.max(0, Stopwatch.read(workWatch, now) - workInBase);
    return base.then(site, work, countedInBase ? 0 : 1);
  }

  /** Makes the rest of this task depend on {@code chain}. */
  void follow(Chain chain, long now) {
    Member runner = member;
    if (runner != null && Stopwatch.isRunning(workWatch)) {
      scheduleLap(runner.schedule, now);
    }
    base = chainAt(now).join(chain);
    workInBase = Stopwatch.read(workWatch, now);
    countedInBase = runner != null;
  }

  void openGroup() {
    openGroups++;
  }

  /** Joins every task that this one has created since {@link #openGroup}. */
  void closeGroup(long now) {
    openGroups = Math.max(0, openGroups - 1);
    Chain longest = Chain.EMPTY;
    for (TaskRun child = lastInGroup; child != null; child = child.earlierInGroup) {
      longest = longest.join(child.chainAt(now));
    }
    lastInGroup = null;
    follow(longest, now);
  }

  void openNested(int regionSite, long now) {
    pause(now);
    nestedSite = regionSite;
    activity = Activity.NESTING;
    resume(now);
  }

  /** Takes a nested region in as one task, whose work may exceed its length. */
  void closeNested(RunResult nested, long now) {
    pause(now);
    Member runner = member;
    if (runner != null) {
      Chain before = chainAt(now);
      long span = nested.criticalPath().length();
      runner.schedule.add(before.length(), span, nested.workNanos());
      runner.blockedWatch = Stopwatch.plus(runner.blockedWatch, nested.blockedNanos());
      SiteTally tally = runner.tally(nestedSite);
      tally.tasks++;
      tally.workWatch = Stopwatch.plus(tally.workWatch, nested.workNanos());
      tally.recordSize(nested.workNanos());
      follow(before.then(nestedSite, span, 1), now);
    }
    activity = Activity.WORKING;
    resume(now);
  }

  private void scheduleLap(IdealSchedule schedule, long now) {
    long nanos = lapNanos(now);
    schedule.add(lapPosition(), nanos, nanos);
    workAtLapStart += nanos;
  }

  private long lapPosition() {
    return base.length() + workAtLapStart - workInBase;
  }

  private long lapNanos(long now) {
    return Stopwatch.read(workWatch, now) - workAtLapStart;
  }
}
