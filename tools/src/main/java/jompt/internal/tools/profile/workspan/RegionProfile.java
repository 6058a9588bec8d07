package jompt.internal.tools.profile.workspan;

import java.util.List;

/**
 * The ended runs of the regions of one site, added up, and what follows from them.
 *
 * @param workNanos the tasks' time without their waits
 * @param spanNanos the longest chain of dependent work of each run
 * @param blockedNanos the tasks' waits for anything but other tasks
 * @param offeredNanos wall time times the threads that could have worked
 * @param expectedNanos how long the runs would take on each of {@link #CORES}
 * @param taskSites by falling work
 */
public record RegionProfile(
    String site,
    long runs,
    long wallNanos,
    long workNanos,
    long spanNanos,
    long blockedNanos,
    long offeredNanos,
    List<Long> expectedNanos,
    List<TaskSiteProfile> taskSites) {

  /** The numbers of cores for which each run is rescheduled. Others are interpolated. */
  public static final List<Integer> CORES = List.of(1, 2, 4, 8, 16, 32, 64);

  /** Returns the most cores that the region could keep busy on average. */
  public double parallelism() {
    return spanNanos == 0 ? 1 : (double) workNanos / spanNanos;
  }

  /** Returns the share of the threads' time that went into work. */
  public double efficiency() {
    return offeredNanos == 0 ? 0 : Math.min(1, (double) workNanos / offeredNanos);
  }

  /** Returns whether it is a stream, which would split into more tasks in a larger pool. */
  public boolean isStream() {
    return taskSites.stream().anyMatch(tasks -> tasks.function().equals(TaskSiteProfile.STREAM));
  }

  /** Returns how many threads the region had, as a mean over time. */
  public int threads() {
    return wallNanos == 0 ? 1 : (int) Math.max(1, Math.round((double) offeredNanos / wallNanos));
  }

  /** Returns for how long its threads had no task to run. */
  public long idleNanos() {
    return Math.max(0, offeredNanos - workNanos - blockedNanos);
  }

  /** Returns how many times faster than on one core the region should run on {@code cores}. */
  public double speedUpOn(int cores) {
    double nanos = nanosOn(cores, workNanos, spanNanos);
    return nanos == 0 ? 1 : workNanos / nanos;
  }

  /** Returns the share of its time on {@code cores} that goes if one site gets twice as fast. */
  public double gainIfTwiceAsFast(TaskSiteProfile tasks, int cores) {
    double before = nanosOn(cores, workNanos, spanNanos);
    double after =
        nanosOn(cores, workNanos - tasks.workNanos() / 2, spanNanos - tasks.spanSavingNanos());
    double blocked = (double) blockedNanos / threads();
    return before == 0 ? 0 : Math.max(0, (before - after) / (before + blocked));
  }

  /**
   * Any scheduler that leaves no core idle while a task is ready ends up between two bounds. This
   * takes the point between them at which the measured runs fell when they were rescheduled.
   */
  private double nanosOn(int cores, long work, long span) {
    double best = best(cores, work, span);
    return best + shortfallOn(cores) * (worst(cores, work, span) - best);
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
    double best = best(CORES.get(index), workNanos, spanNanos);
    double range = worst(CORES.get(index), workNanos, spanNanos) - best;
    return range <= 0 ? 0 : Math.max(0, Math.min(1, (expectedNanos.get(index) - best) / range));
  }

  private static double best(int cores, long work, long span) {
    return Math.max((double) work / cores, (double) span);
  }

  private static double worst(int cores, long work, long span) {
    return (double) (work - span) / cores + span;
  }
}
