package jompt.internal.tools.profile.checks;

import java.util.List;
import java.util.Optional;
import jompt.internal.tools.profile.cpu.Tally;
import jompt.internal.tools.profile.sampling.StateTimes;
import jompt.internal.tools.profile.workspan.Timings;
import jompt.internal.tools.profile.workspan.WholeProgram;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;

/**
 * What happened during some stretch of the run.
 *
 * @param samples those of the same stretch
 * @param timings empty unless every task is timed
 * @param program the whole run so far, if every task is timed
 * @param isLast whether it is the whole of a run that has ended
 */
public record Period(
    Statistics statistics,
    Tally samples,
    Timings timings,
    Optional<WholeProgram> program,
    int cores,
    boolean isLast) {
  long nanos() {
    return statistics.uptimeNanos();
  }

  /** Returns the elapsed time in which threads seemed to work. */
  long workNanos() {
    return StateTimes.of(statistics, ThreadState::isWork);
  }

  /** Returns the tasks of one pool that have ended. */
  List<TaskStatistics> tasksOf(Identity pool) {
    return statistics.tasks().stream().filter(tasks -> tasks.poolIdentity().equals(pool)).toList();
  }
}
