package jompt.internal.tools.profile.analysis;

import java.util.List;
import java.util.Optional;
import jompt.internal.tools.profile.cpu.Tally;
import jompt.internal.tools.profile.cpu.Topic;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.WholeProgram;

/**
 * What the {@link Analysis} has measured over the whole run.
 *
 * @param regions empty unless every task is timed
 * @param program present if every task is timed
 * @param threadTime present once CPU clocks have been sampled
 * @param pauseNanos for how long the collector stopped the JVM, if {@code threadTime} is present
 */
public record Measurements(
    List<RegionProfile> regions,
    Optional<WholeProgram> program,
    Optional<ThreadTime> threadTime,
    long pauseNanos) {
  /** Those of a run that nothing has measured. */
  public static final Measurements NONE =
      new Measurements(List.of(), Optional.empty(), Optional.empty(), 0);

  /**
   * Where the time went in which platform threads seemed to work. Only the first part is work.
   *
   * @param sampledNanos how much of the run the samples cover
   */
  public record ThreadTime(
      long runningNanos,
      long spinningNanos,
      long coreWaitNanos,
      long pausedNanos,
      long blockedNanos,
      long sampledNanos) {
    static ThreadTime of(Tally samples) {
      long cpu = samples.total(Topic.CPU);
      long spinning = Math.round(samples.spinShare() * cpu);
      return new ThreadTime(
          cpu - spinning,
          spinning,
          samples.total(Topic.CORE_WAIT),
          samples.total(Topic.THREADS_PAUSED),
          samples.total(Topic.NATIVE_WAIT),
          samples.total(Topic.ELAPSED));
    }
  }
}
