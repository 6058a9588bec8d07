package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.number;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.internal.tools.profile.cpu.CallPath;
import jompt.internal.tools.profile.cpu.MethodTime;
import jompt.internal.tools.profile.cpu.Tally;
import jompt.internal.tools.profile.cpu.Topic;
import jompt.internal.tools.profile.workspan.WholeProgram;
import jompt.ompt.statistics.Identity;

/** Code that runs alone for so long that the program's parallel parts hardly matter. */
final class SerialCode implements Check {
  private static final long MIN_ALONE_NANOS = 500_000_000;
  private static final double MIN_SHARE_ALONE = 0.3;
  private static final long MIN_PARALLEL_NANOS = 100_000_000;
  private static final double MIN_SHARE_PARALLEL = 0.05;

  /** Most programs begin alone, so the first seconds of one that goes on say nothing. */
  private static final long MIN_PERIOD_NANOS = 10_000_000_000L;

  private static final int MAX_METHODS = 3;

  @Override
  public List<Suspect> examine(Period period) {
    if ((!period.isLast() && period.nanos() < MIN_PERIOD_NANOS)
        || !TinyTasks.tinyRegions(period).isEmpty()
        || !new OneAtATime().examine(period).isEmpty()) {
      return List.of();
    }
    return period
        .program()
        .map(program -> onCriticalPath(program, period))
        .orElseGet(() -> inSamples(period));
  }

  private static List<Suspect> onCriticalPath(WholeProgram program, Period period) {
    List<MethodTime> methods = program.runningAlone();
    long alone = Math.min(program.spanNanos(), methods.stream().mapToLong(MethodTime::nanos).sum());
    boolean lasts =
        2 * period.samples().total(Topic.RUNS_ALONE)
            >= MIN_SHARE_ALONE * period.samples().sampledCpu();
    if (!lasts || !matters(alone, program.workNanos() - program.spanNanos(), program.workNanos())) {
      return List.of();
    }
    String message =
        "Of the program's %s of work%s, %s ran with nothing beside it, so no number of cores can make it more than %s times as fast."
            .formatted(
                duration(program.workNanos()),
                period.isLast() ? "" : " so far",
                duration(alone),
                number(program.parallelism()));
    return List.of(
        suspect(
            message,
            methods,
            alone,
            methods.get(0).nanos() / 2.0 / program.nanosOn(period.cores())));
  }

  /**
   * Only a thread that also hands out parallel work counts, since the others may have nothing to do
   * with it.
   */
  private static List<Suspect> inSamples(Period period) {
    Tally samples = period.samples();
    Set<Identity> coordinators = samples.bySubject(Topic.COORDINATES).keySet();
    Map<CallPath, Long> paths =
        new HashMap<>(samples.byPath(Topic.RUNS_ALONE, coordinators::contains));
    paths.keySet().removeIf(CallPath::isDeepInLibrary);
    List<MethodTime> methods = MethodTime.of(paths, samples.byPath(Topic.RUNS_IN_COMPANY));
    long alone = methods.stream().mapToLong(MethodTime::nanos).sum();
    long all = Math.max(samples.total(Topic.CPU), samples.sampledCpu());
    if (!matters(alone, samples.total(Topic.RUNS_IN_COMPANY), all)) {
      return List.of();
    }
    String message =
        "Of %s of sampled work, %s ran with nothing beside it, so no number of cores can make it more than about %s times as fast."
            .formatted(duration(all), duration(alone), number((double) all / alone));
    return List.of(
        suspect(
            message,
            methods,
            alone,
            methods.get(0).nanos() / 2.0 / (alone + (double) (all - alone) / period.cores())));
  }

  private static boolean matters(long alone, long parallel, long all) {
    return alone >= MIN_ALONE_NANOS
        && alone >= MIN_SHARE_ALONE * all
        && parallel >= MIN_PARALLEL_NANOS
        && parallel >= MIN_SHARE_PARALLEL * all;
  }

  private static Suspect suspect(
      String opening, List<MethodTime> methods, long alone, double gain) {
    MethodTime worst = methods.get(0);
    String message =
        "%s %s of that is in %s.".formatted(opening, percent(worst.nanos(), alone), worst.words());
    String advice =
        "Make that code faster, split it into tasks, or run it beside the parallel parts. At twice the speed the run's work would take %s less time."
            .formatted(percent(gain));
    return new Suspect(
            "serial_code",
            "",
            alone,
            message,
            advice,
            methods.stream()
                .limit(MAX_METHODS)
                .filter(method -> 10 * method.nanos() >= worst.nanos())
                .map(method -> method.site().toString())
                .toList())
        .with(worst);
  }
}
