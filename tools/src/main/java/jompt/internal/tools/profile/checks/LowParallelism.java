package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.number;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.TaskSiteProfile;
import jompt.ompt.findings.Finding;

/** A region whose tasks depend on each other so much that they cannot keep its cores busy. */
final class LowParallelism implements Check {
  private static final long MIN_SPAN_NANOS = 200_000_000;
  private static final double MIN_SHARE_OF_PERIOD = 0.05;
  private static final double MAX_SPEED_UP_PER_CORE = 0.7;

  private final int machineCores;

  LowParallelism(int machineCores) {
    this.machineCores = machineCores;
  }

  @Override
  public List<Suspect> examine(Period period) {
    return period.regions().stream()
        .filter(region -> isLow(region, period))
        .map(this::describe)
        .toList();
  }

  private boolean isLow(RegionProfile region, Period period) {
    return region.spanNanos() >= MIN_SPAN_NANOS
        && region.wallNanos() >= MIN_SHARE_OF_PERIOD * period.nanos()
        // Tasks that mostly wait are there to overlap their waits, not to use cores.
        && region.workNanos() >= region.blockedNanos()
        && !region.taskSites().isEmpty()
        && region.speedUpOn(coresOf(region)) < MAX_SPEED_UP_PER_CORE * coresOf(region);
  }

  private int coresOf(RegionProfile region) {
    return Math.min(machineCores, region.threads());
  }

  private Suspect describe(RegionProfile region) {
    int cores = coresOf(region);
    TaskSiteProfile worst =
        Collections.max(
            region.taskSites(), Comparator.comparingLong(TaskSiteProfile::criticalNanos));
    String message =
        ("The parallel code at %s can run only %s times as fast on %d cores as on one. Of its %s of"
                + " work, %s must happen one step after another, and %s of that is in %s.")
            .formatted(
                region.site(),
                number(region.speedUpOn(cores)),
                cores,
                duration(region.workNanos()),
                duration(region.spanNanos()),
                percent(worst.criticalNanos(), region.spanNanos()),
                worst.label());
    String advice =
        ("Split that work into tasks that can run side by side, or make it faster: at twice the"
                + " speed the whole would take %s less time. No number of cores can make it more"
                + " than %s times as fast.")
            .formatted(
                percent(region.gainIfTwiceAsFast(worst, cores)), number(region.parallelism()));
    List<String> sites = Stream.of(region.site(), worst.site()).distinct().toList();
    return new Suspect(
        region.site(),
        region.idleNanos(),
        new Finding("low_parallelism", false, true, message, advice, List.of(), sites));
  }
}
