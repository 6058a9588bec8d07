package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.profile.cpu.CallPath;
import jompt.internal.tools.profile.cpu.MethodTime;
import jompt.internal.tools.profile.cpu.Topic;

/** The collector stops the program for much of the time. */
final class GcBound implements Check {
  private static final long MIN_PAUSE_NANOS = 500_000_000;
  private static final double MIN_SHARE = 0.3;

  @Override
  public List<Suspect> examine(Period period) {
    long paused = period.samples().total(Topic.PAUSES);
    if (paused < MIN_PAUSE_NANOS || paused < MIN_SHARE * period.nanos()) {
      return List.of();
    }
    Map<CallPath, Long> running = new HashMap<>(period.samples().byPath(Topic.RUNS_IN_COMPANY));
    period
        .samples()
        .byPath(Topic.RUNS_ALONE)
        .forEach((path, nanos) -> running.merge(path, nanos, Long::sum));
    List<String> busiest =
        MethodTime.of(running, Map.of()).stream()
            .limit(1)
            .map(method -> method.site().toString())
            .toList();
    String message =
        "The garbage collector stopped all threads for %s, which is %s of %s."
                .formatted(
                    duration(paused), percent(paused, period.nanos()), duration(period.nanos()))
            + (busiest.isEmpty()
                ? ""
                : " Between its pauses, the most time went to %s.".formatted(busiest.get(0)));
    return List.of(
        new Suspect(
            "gc_bound",
            "",
            paused * period.cores(),
            message,
            "More threads cannot help. Give the JVM a larger heap with -Xmx, keep fewer objects alive, or allocate less.",
            busiest));
  }
}
