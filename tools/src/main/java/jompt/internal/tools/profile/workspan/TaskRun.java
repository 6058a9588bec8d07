package jompt.internal.tools.profile.workspan;

import java.lang.invoke.VarHandle;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * One task of a region. Its chain starts where the region does, and it keeps that region's
 * accounts.
 */
final class TaskRun extends Strand {
  private final RegionRun region;
  private final int site;
  private int nestedSite;
  private @Nullable RegionThread member;
  private @Nullable TaskRun outer;
  private long workAtLapStart;
  private boolean countedInBase;
  private boolean inChunk;

  TaskRun(RegionRun region, int site, Chain base) {
    super(base);
    this.region = region;
    this.site = site;
  }

  @Override
  RegionRun region() {
    return region;
  }

  /** Returns the unfinished task of the same member beneath this one. */
  @Nullable TaskRun outer() {
    return outer;
  }

  @Override
  boolean begin(ThreadRun runner) {
    RegionThread joined = runner.memberOf(region);
    if (joined == null) {
      return false;
    }
    member = joined;
    outer = joined.unfinished;
    super.begin(runner);
    joined.unfinished = this;
    joined.tally(site).tasks++;
    return true;
  }

  @Override
  void resume(long now) {
    RegionThread runner = member;
    if (runner == null || doing == Doing.JOINING) {
      return;
    }
    region.takeCensusIfDue(runner, now);
    runner.busySite = doing == Doing.NESTING ? nestedSite : site;
    if (doing == Doing.WORKING) {
      workAtLapStart = work(now);
      SiteTally tally = runner.tally(site);
      tally.workWatch = Stopwatch.started(tally.workWatch, runner.clock.at(now));
      runner.elapsedWatch = Stopwatch.started(runner.elapsedWatch, now);
    } else if (doing == Doing.BLOCKED) {
      runner.blockedWatch = Stopwatch.started(runner.blockedWatch, now);
    }
    super.resume(now);
  }

  @Override
  void pause(long now) {
    RegionThread runner = member;
    if (runner == null || runner.busySite == RegionThread.IDLE) {
      return;
    }
    region.takeCensusIfDue(runner, now);
    runner.busySite = RegionThread.IDLE;
    if (Stopwatch.isRunning(workWatch)) {
      scheduleLap(runner.schedule, now);
      SiteTally tally = runner.tally(site);
      tally.workWatch = Stopwatch.stopped(tally.workWatch, runner.clock.at(now));
      runner.elapsedWatch = Stopwatch.stopped(runner.elapsedWatch, now);
    } else if (Stopwatch.isRunning(runner.blockedWatch)) {
      runner.blockedWatch = Stopwatch.stopped(runner.blockedWatch, now);
    }
    super.pause(now);
  }

  @Override
  Chain finish(long now) {
    Chain chain = super.finish(now);
    RegionThread runner = member;
    if (runner != null) {
      runner.longest = runner.longest.join(chain);
      runner.tally(site).recordSize(work(now));
      VarHandle.releaseFence();
      runner.unfinished = outer;
      outer = null;
    }
    return chain;
  }

  /** Accounts for the task as if it ended now, because its region does. */
  void cutOff(IdealSchedule schedule, long now) {
    long work = work(now);
    if (Stopwatch.isRunning(workWatch)) {
      schedule.add(lapPosition(), work - workAtLapStart, work - workAtLapStart);
    }
    region.totals.taskSite(site).addSize(work);
  }

  /** Notes that a stream's chunk begins, or that what follows only combines results. */
  void setInChunk(boolean next, long now) {
    if (next != inChunk) {
      follow(Chain.EMPTY, now);
    }
    inChunk = next;
    if (next && member != null) {
      member.chunks++;
    }
  }

  void addUnderLock(long lock, long nanos) {
    if (member != null) {
      member.locks.add(lock, nanos);
    }
  }

  @Override
  Chain extend(long work, Trail samples) {
    return base.then(site, work, countedInBase ? 0 : 1, inChunk, samples);
  }

  @Override
  Chain chainInProgram(long now) {
    return region.inProgram(chainAt(now));
  }

  @Override
  void follow(Chain chain, long now) {
    RegionThread runner = member;
    if (runner != null && Stopwatch.isRunning(workWatch)) {
      scheduleLap(runner.schedule, now);
    }
    super.follow(chain, now);
    countedInBase = runner != null;
  }

  @Override
  void followInProgram(Chain chain, long now) {
    region.awaitOutside(chain);
  }

  @Override
  void openNested(Site regionSite, long now) {
    nestedSite = region.totals.indexOf(regionSite, TaskSiteProfile.NESTED_REGION);
    super.openNested(regionSite, now);
  }

  @Override
  void closeNested(RunResult nested, long now) {
    pause(now);
    RegionThread runner = member;
    if (runner != null) {
      Chain before = chainAt(now);
      runner.schedule.add(before.length(), nested.spanNanos(), nested.workNanos());
      runner.blockedWatch = Stopwatch.plus(runner.blockedWatch, nested.blockedNanos());
      runner.elapsedWatch =
          Stopwatch.plus(runner.elapsedWatch, nested.workNanos() + nested.stalledNanos());
      runner.locks.addAll(nested.locks());
      SiteTally tally = runner.tally(nestedSite);
      tally.tasks++;
      tally.workWatch = Stopwatch.plus(tally.workWatch, nested.workNanos());
      tally.recordSize(nested.workNanos());
      follow(before.then(nestedSite, nested.spanNanos(), 1, inChunk, nested.samplesOfSpan()), now);
      region.awaitOutside(nested.awaitedOutside());
    }
    doing = Doing.WORKING;
    resume(now);
  }

  private void scheduleLap(IdealSchedule schedule, long now) {
    long nanos = work(now) - workAtLapStart;
    schedule.add(lapPosition(), nanos, nanos);
    workAtLapStart += nanos;
  }

  private long lapPosition() {
    return base.length() + workAtLapStart - workInBase;
  }
}
