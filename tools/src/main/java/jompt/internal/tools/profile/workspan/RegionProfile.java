package jompt.internal.tools.profile.workspan;

import java.util.List;
import jompt.internal.tools.profile.cpu.Tally;
import jompt.internal.tools.profile.cpu.Topic;
import jompt.ompt.statistics.Identity;

/**
 * The ended runs of the regions of one site, added up, and what follows from them.
 *
 * @param workNanos the tasks' CPU time
 * @param blockedNanos the tasks' waits for anything but other tasks
 * @param stalledNanos the rest of their time: waiting for a core, or paused by the collector
 * @param offeredNanos wall time times the threads that could have worked
 * @param expectedNanos how long the runs would take on each of {@link #CORES}, with the same tasks
 * @param taskSites by falling work
 * @param shareOfRun its wall time's share of the whole run
 */
public record RegionProfile(
    String site,
    long runs,
    long wallNanos,
    long workNanos,
    SpanBounds bounds,
    long blockedNanos,
    long stalledNanos,
    long offeredNanos,
    List<Long> expectedNanos,
    List<TaskSiteProfile> taskSites,
    double shareOfRun) {
  /** The numbers of cores for which each run is rescheduled. Others are interpolated. */
  public static final List<Integer> CORES = List.of(1, 2, 4, 8, 16, 32, 64);

  /** What sets the span. */
  public enum Limit {
    /** The tasks depend on each other. */
    DEPENDENCES,
    /** They work under one lock. */
    LOCK,
    /** They spin until others are done. */
    SPINNING
  }

  /** Returns how long it would take on endless cores. */
  public long spanNanos() {
    return Math.min(
        workNanos, Math.max(bounds.chainNanos() - bounds.splittableNanos(), serialNanos()));
  }

  /** Returns what sets the span. */
  public Limit limit() {
    if (spunNanos() > 0 && spunNanos() >= bounds.lockNanos()) {
      return Limit.SPINNING;
    }
    return bounds.lockNanos() > bounds.chainNanos() - bounds.splittableNanos()
        ? Limit.LOCK
        : Limit.DEPENDENCES;
  }

  /** Returns the most cores that the region could keep busy on average. */
  public double parallelism() {
    return spanNanos() == 0 ? 1 : (double) workNanos / spanNanos();
  }

  /** Returns the share of the threads' time that went into work. */
  public double efficiency() {
    return offeredNanos == 0 ? 0 : Math.min(1, (double) workNanos / offeredNanos);
  }

  /** Returns whether it is a stream. */
  public boolean isStream() {
    return taskSites.stream().anyMatch(tasks -> tasks.function().equals(TaskSiteProfile.STREAM));
  }

  /** Returns whether it is a stream whose source mostly did not split. */
  public boolean isUnsplit() {
    return 2 * bounds.unsplitNanos() > workNanos;
  }

  /** Returns how many threads the region had, as a mean over time. */
  public int threads() {
    return wallNanos == 0 ? 1 : (int) Math.max(1, Math.round((double) offeredNanos / wallNanos));
  }

  /** Returns for how long its threads had no task to run. */
  public long idleNanos() {
    return Math.max(0, offeredNanos - workNanos - bounds.spinNanos() - blockedNanos - stalledNanos);
  }

  /**
   * Returns how many times faster than on one core the region can run on {@code cores}, at most.
   */
  public double speedUpOn(int cores) {
    double nanos = nanosOn(cores, workNanos, bounds.chainNanos());
    return nanos == 0 ? 1 : Math.max(1, workNanos / nanos);
  }

  /**
   * Returns the share of the whole run's time on {@code cores} that goes if one site gets twice as
   * fast.
   */
  public double gainIfTwiceAsFast(TaskSiteProfile tasks, int cores) {
    double before = nanosOn(cores, workNanos, bounds.chainNanos());
    double after =
        nanosOn(
            cores,
            workNanos - tasks.workNanos() / 2,
            bounds.chainNanos() - tasks.spanSavingNanos());
    double blocked = (double) blockedNanos / threads();
    return before == 0 ? 0 : shareOfRun * Math.max(0, (before - after) / (before + blocked));
  }

  /**
   * Returns it with what only samples show: spinning, the JDK's own monitors, and blocking that has
   * no hook.
   */
  public RegionProfile with(Tally samples, long runNanos) {
    Identity subject = Identity.named(site);
    double sampled = Math.max(1, samples.total(Topic.REGION_CPU, subject));
    double useful = 1 - samples.total(Topic.REGION_SPINS, subject) / sampled;
    long work = Math.round(useful * workNanos);
    long underLock =
        Math.max(
            bounds.lockNanos(),
            Math.round(workNanos * (samples.mostUnderOneMonitor(site) / sampled)));
    long unseen =
        Math.max(
            0, Math.min(stalledNanos, samples.total(Topic.REGION_BLOCKED, subject) - blockedNanos));
    SpanBounds all =
        new SpanBounds(
            Math.round(useful * bounds.chainNanos()),
            Math.round(useful * bounds.splittableNanos()),
            bounds.unsplitNanos(),
            Math.min(work, underLock),
            workNanos - work);
    return new RegionProfile(
        site,
        runs,
        wallNanos,
        work,
        all,
        blockedNanos + unseen,
        stalledNanos - unseen,
        offeredNanos,
        expectedNanos.stream().map(nanos -> Math.round(useful * nanos)).toList(),
        taskSites.stream().map(tasks -> tasks.scaled(useful)).toList(),
        Math.min(1, (double) wallNanos / Math.max(1, runNanos)));
  }

  RegionProfile minus(RegionProfile earlier) {
    return new RegionProfile(
        site,
        runs - earlier.runs,
        wallNanos - earlier.wallNanos,
        workNanos - earlier.workNanos,
        bounds.minus(earlier.bounds),
        blockedNanos - earlier.blockedNanos,
        stalledNanos - earlier.stalledNanos,
        offeredNanos - earlier.offeredNanos,
        Timings.minusEach(expectedNanos, earlier.expectedNanos),
        Timings.minus(
            taskSites,
            earlier.taskSites,
            tasks -> List.of(tasks.site(), tasks.function()),
            TaskSiteProfile::minus),
        shareOfRun);
  }

  private long serialNanos() {
    return Math.max(bounds.lockNanos(), spunNanos());
  }

  /** Threads that spin had nothing to do, so more of them would not help. */
  private long spunNanos() {
    long cpu = workNanos + bounds.spinNanos();
    return bounds.spinNanos() > 0 && bounds.spinNanos() >= SpanBounds.MUCH_SPINNING * cpu
        ? cpu / threads()
        : 0;
  }

  /**
   * Any scheduler that leaves no core idle while a task is ready ends up between two bounds. This
   * takes the point between them at which the measured runs fell when they were rescheduled.
   */
  private double nanosOn(int cores, long work, long chain) {
    // A stream makes chunks in proportion to its pool, which has a thread less than there are
    // cores.
    double finer = Math.max(1, (cores - 1.0) / Math.max(1, threads() - 1));
    double splittable = (double) bounds.splittableNanos() / Math.max(1, bounds.chainNanos());
    long span = Math.round(chain * (1 - splittable * (1 - 1 / finer)));
    double best = best(cores, work, span);
    double serial = (double) serialNanos() * work / Math.max(1, workNanos);
    return Math.max(serial, best + shortfallOn(cores) * (worst(cores, work, span) - best));
  }

  private double shortfallOn(int cores) {
    int above = 1;
    while (above < CORES.size() - 1 && CORES.get(above) < cores) {
      above++;
    }
    int low = CORES.get(above - 1);
    double towardsAbove = Math.min(1, (double) (cores - low) / (CORES.get(above) - low));
    return (1 - towardsAbove) * measuredShortfall(above - 1)
        + towardsAbove * measuredShortfall(above);
  }

  private double measuredShortfall(int index) {
    double best = best(CORES.get(index), workNanos, bounds.chainNanos());
    double range = worst(CORES.get(index), workNanos, bounds.chainNanos()) - best;
    return range <= 0 ? 0 : Math.max(0, Math.min(1, (expectedNanos.get(index) - best) / range));
  }

  private static double best(int cores, long work, long span) {
    return Math.max((double) work / cores, (double) span);
  }

  private static double worst(int cores, long work, long span) {
    return (double) (work - span) / cores + span;
  }
}
