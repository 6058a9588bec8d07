package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.number;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.TaskSiteProfile;

/** A region whose tasks depend on each other so much that they cannot keep its cores busy. */
final class LowParallelism implements Check {
  private static final long MIN_SPAN_NANOS = 200_000_000;
  private static final double MIN_SHARE_OF_PERIOD = 0.05;
  private static final double MAX_SPEED_UP_PER_CORE = 0.7;

  @Override
  public List<Suspect> examine(Period period) {
    return period.timings().regions().stream()
        .filter(region -> isLow(region, period) && !hasOtherCause(region, period))
        .map(region -> describe(region, period))
        .toList();
  }

  private static boolean isLow(RegionProfile region, Period period) {
    int cores = coresOf(region, period);
    return region.bounds().chainNanos() >= MIN_SPAN_NANOS
        && region.wallNanos() >= MIN_SHARE_OF_PERIOD * period.nanos()
        // Tasks that mostly wait are there to overlap their waits, not to use cores.
        && region.workNanos() >= region.blockedNanos()
        && !region.taskSites().isEmpty()
        && region.speedUpOn(cores) < MAX_SPEED_UP_PER_CORE * cores;
  }

  /** Splitting the work further would be the wrong advice for these, which other checks name. */
  private static boolean hasOtherCause(RegionProfile region, Period period) {
    return region.limit() != RegionProfile.Limit.DEPENDENCES
        || !new BarrierImbalance().examine(period).isEmpty()
        || TinyTasks.tinyRegions(period).stream()
            .anyMatch(tiny -> tiny.site().equals(region.site()))
        || OneAtATime.promptWaits(period).stream()
            .anyMatch(line -> line.region().equals(region.site()));
  }

  private static int coresOf(RegionProfile region, Period period) {
    return Math.min(period.cores(), region.threads());
  }

  private static Suspect describe(RegionProfile region, Period period) {
    int cores = coresOf(region, period);
    long chain = region.bounds().chainNanos();
    TaskSiteProfile worst =
        Collections.max(
            region.taskSites(), Comparator.comparingLong(TaskSiteProfile::criticalNanos));
    String message =
        "The parallel code at %s can run at most %s times as fast on %d cores as on one. "
            .formatted(region.site(), number(region.speedUpOn(cores)), cores);
    String advice;
    if (region.isUnsplit()) {
      message +=
          "The stream's source did not split, so one chunk has %s of its %s of work."
              .formatted(duration(chain), duration(region.workNanos()));
      advice =
          "Collect the elements into a list or an array first, and stream that. A source of unknown size, such as an iterator or the lines of a reader, is handed out in batches of 1,024 or more.";
    } else {
      message +=
          "Of its %s of work, %s must happen one step after another, and %s of that is in %s."
              .formatted(
                  duration(region.workNanos()),
                  duration(chain),
                  percent(worst.criticalNanos(), chain),
                  worst.label());
      advice =
          "Split that work into tasks that can run side by side, or make it faster: at twice the speed the whole run would take %s less time. No number of cores can make this code more than %s times as fast."
              .formatted(
                  percent(region.gainIfTwiceAsFast(worst, cores)), number(region.parallelism()));
    }
    return new Suspect(
        "low_parallelism",
        region.site(),
        region.idleNanos(),
        message,
        advice,
        List.of(region.site(), worst.site()));
  }
}
