package jompt.internal.tools.profile.checks;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Runs the checks and remembers what they found.
 *
 * <p>They look at the last minute or two as well as at the whole run. So a server that has been
 * healthy for a week still gets a finding at once, and the finding clears when the trouble is over.
 */
public final class Checkup {
  static final int MAX_FINDINGS = 100;
  private static final long WINDOW_NANOS = Duration.ofMinutes(1).toNanos();

  private final List<Check> checks;
  private final Map<String, Suspect> known = new HashMap<>();
  private @Nullable Period windowStart;
  private @Nullable Period nextWindowStart;

  /** Creates the checks for a machine with so many cores. */
  public Checkup(int cores) {
    checks =
        List.of(new HotLock(), new BarrierImbalance(), new LowParallelism(cores), new TinyTasks());
  }

  /** Returns every finding so far: the active ones first, and the costliest first among those. */
  public List<Finding> examine(Statistics statistics, List<RegionProfile> regions) {
    Period run = Period.sinceStart(statistics, regions);
    if (run.nanos() - (nextWindowStart == null ? 0 : nextWindowStart.nanos()) >= WINDOW_NANOS) {
      windowStart = nextWindowStart;
      nextWindowStart = run;
    }
    Set<String> active = remember(windowStart == null ? run : run.after(windowStart));
    if (windowStart != null) {
      // Where the whole run shows the fault too, its figures are the more telling.
      remember(run);
    }
    return known.values().stream()
        .sorted(
            Comparator.comparing((Suspect suspect) -> active.contains(suspect.key()))
                .thenComparingLong(Suspect::lostNanos)
                .reversed())
        .map(each -> active.contains(each.key()) ? each.finding() : each.finding().cleared())
        .toList();
  }

  private Set<String> remember(Period period) {
    Set<String> found = new HashSet<>();
    for (Check check : checks) {
      for (Suspect suspect : check.examine(period)) {
        found.add(suspect.key());
        known.put(suspect.key(), suspect);
      }
    }
    while (known.size() > MAX_FINDINGS) {
      known.values().stream()
          .min(
              Comparator.comparing((Suspect suspect) -> found.contains(suspect.key()))
                  .thenComparingLong(Suspect::lostNanos))
          .ifPresent(least -> known.remove(least.key()));
    }
    return found;
  }
}
