package jompt.internal.tools.profile.workspan;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import jompt.internal.tools.profile.cpu.CallPath;
import jompt.internal.tools.profile.cpu.Company;
import jompt.internal.tools.profile.cpu.MethodTime;
import jompt.internal.tools.profile.cpu.Tally;
import jompt.internal.tools.profile.cpu.Topic;

/**
 * The work and span of the whole run.
 *
 * @param workNanos the CPU time of the application's threads, less their spinning
 * @param spanNanos how long that would take on endless cores
 * @param aloneNanos the part of the span in which nothing else ran
 * @param elapsedNanos the part of the work that is elapsed time, because its threads have no CPU
 *     clock
 * @param criticalPath the methods on the longest chain, the costliest first
 * @param runningAlone those that were outside any region while nothing else ran
 */
public record WholeProgram(
    long workNanos,
    long spanNanos,
    long aloneNanos,
    long elapsedNanos,
    RegionProfile.Limit limit,
    List<MethodTime> criticalPath,
    List<MethodTime> runningAlone) {

  /** A region that a lock bounds lengthens the chain too, so the lock need not exceed the chain. */
  private static final double MOST = 0.8;

  static WholeProgram of(ProgramTotals.Sum sum, Tally samples) {
    double useful = 1 - samples.spinShare();
    double scale = (double) sum.workNanos() / Math.max(1, samples.sampledCpu());
    long work = Math.round(useful * sum.workNanos());
    long chain = Math.round(useful * sum.longest().length());
    long underLock =
        Math.max(
            sum.locks().most(), Math.round(Math.min(1, scale) * samples.mostUnderOneMonitor("")));
    long spun =
        samples.spinShare() >= SpanBounds.MUCH_SPINNING
            ? Math.round(scale * samples.total(Topic.WITH_ENOUGH_CORES))
            : 0;
    long span = Math.min(work, Math.max(chain, Math.max(underLock, spun)));
    RegionProfile.Limit limit =
        Math.max(underLock, spun) < MOST * span || span == 0
            ? RegionProfile.Limit.DEPENDENCES
            : spun > underLock ? RegionProfile.Limit.SPINNING : RegionProfile.Limit.LOCK;

    // A sample stands for all the time since the one before, so a few may add up to more than the
    // chain.
    Trail sampled = sum.longest().trail();
    Trail trail =
        sampled.scaled(
            Math.min(
                1,
                (double) chain
                    / Math.max(1, sampled.steps().stream().mapToLong(Trail.Step::nanos).sum())));
    Map<CallPath, Long> others = new HashMap<>(samples.byPath(Topic.RUNS_IN_COMPANY));
    pathsOf(trail, EnumSet.complementOf(EnumSet.of(Company.ALONE)))
        .forEach(
            (path, nanos) -> others.computeIfPresent(path, (key, all) -> Math.max(0, all - nanos)));
    long alone =
        trail.steps().stream()
            .filter(step -> step.company() != Company.SHARED)
            .mapToLong(Trail.Step::nanos)
            .sum();
    return new WholeProgram(
        work,
        span,
        Math.min(span, alone),
        sum.elapsedNanos(),
        limit,
        MethodTime.of(pathsOf(trail, EnumSet.allOf(Company.class)), others),
        MethodTime.of(pathsOf(trail, EnumSet.of(Company.ALONE)), others));
  }

  /** Returns the most cores that the program could keep busy on average. */
  public double parallelism() {
    return spanNanos == 0 ? 1 : (double) workNanos / spanNanos;
  }

  /** Returns how many times faster than on one core it can run on {@code cores}, at most. */
  public double speedUpOn(int cores) {
    return workNanos == 0 ? 1 : workNanos / nanosOn(cores);
  }

  /** Returns how long its work takes on {@code cores}, at least. */
  public double nanosOn(int cores) {
    return Math.max((double) spanNanos, aloneNanos + (double) (workNanos - aloneNanos) / cores);
  }

  private static Map<CallPath, Long> pathsOf(Trail trail, Set<Company> companies) {
    return trail.steps().stream()
        .filter(step -> companies.contains(step.company()))
        .collect(Collectors.toMap(Trail.Step::path, Trail.Step::nanos, Long::sum));
  }
}
