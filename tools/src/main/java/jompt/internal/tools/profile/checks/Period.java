package jompt.internal.tools.profile.checks;

import java.util.List;
import jompt.internal.tools.profile.sampling.StateTimes;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;

/**
 * What happened during some stretch of the run.
 *
 * @param workNanos the time that all threads spent working
 * @param regions the sites at which a region ended in it
 */
record Period(
    long nanos,
    long workNanos,
    List<LockStatistics> locks,
    List<BarrierStatistics> barriers,
    List<TaskStatistics> tasks,
    List<RegionProfile> regions) {

  static Period sinceStart(Statistics statistics, List<RegionProfile> regions) {
    long work = StateTimes.of(statistics, ThreadState::isWork);
    return new Period(
        statistics.uptimeNanos(),
        work,
        statistics.locks(),
        statistics.barriers(),
        statistics.tasks(),
        regions);
  }

  /** Returns the part of this period that follows {@code earlier}. Both begin with the run. */
  Period after(Period earlier) {
    return new Period(
        nanos - earlier.nanos,
        workNanos - earlier.workNanos,
        Differences.ofLocks(locks, earlier.locks),
        Differences.ofBarriers(barriers, earlier.barriers),
        Differences.ofTasks(tasks, earlier.tasks),
        Differences.ofRegions(regions, earlier.regions));
  }
}
