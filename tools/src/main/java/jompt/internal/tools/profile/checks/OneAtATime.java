package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.count;
import static jompt.internal.tools.findings.Figures.duration;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.profile.cpu.MethodTime;
import jompt.internal.tools.profile.cpu.Topic;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.Timings.PromptWait;
import jompt.ompt.statistics.TaskStatistics;

/** Tasks that are awaited as soon as they are made, so that their pool runs only one at a time. */
final class OneAtATime implements Check {
  private static final long MIN_NANOS = 500_000_000;
  private static final int MIN_TASKS = 4;
  private static final double MIN_SHARE_OF_WORK = 0.5;
  private static final double MIN_SHARE_OF_PERIOD = 0.05;
  private static final double MIN_SAMPLED_SHARE_OF_PERIOD = 0.4;

  /** Beyond this, several threads do the same side by side, as in a server. */
  private static final double MAX_SHARE_OF_PERIOD = 1.1;

  private static final double MAX_QUEUED_PER_RUN = 0.25;

  @Override
  public List<Suspect> examine(Period period) {
    if (period.program().isPresent()) {
      return promptWaits(period).stream()
          .map(line -> suspect(line.site(), count(line.tasks(), "task"), line.nanos()))
          .toList();
    }
    List<Suspect> suspects = new ArrayList<>();
    period
        .samples()
        .bySubject(Topic.AWAITS_SOLE_TASK)
        .forEach(
            (pool, nanos) -> {
              List<TaskStatistics> tasks = period.tasksOf(pool);
              long queued = tasks.stream().mapToLong(each -> each.queueTime().sumNanos()).sum();
              long ran = tasks.stream().mapToLong(each -> each.runTime().sumNanos()).sum();
              long seen = period.samples().total(Topic.NEXT_SOLE_TASK, pool);
              if (nanos >= MIN_NANOS
                  && nanos >= MIN_SAMPLED_SHARE_OF_PERIOD * period.samples().total(Topic.ELAPSED)
                  && seen >= MIN_TASKS
                  && queued <= MAX_QUEUED_PER_RUN * ran
                  && ran <= MAX_SHARE_OF_PERIOD * period.nanos()) {
                MethodTime.of(period.samples().byPath(Topic.NEXT_SOLE_TASK, pool::equals), Map.of())
                    .stream()
                    .limit(1)
                    .forEach(
                        line ->
                            suspects.add(
                                suspect(
                                    line.site().toString(),
                                    "At least " + count(seen, "task"),
                                    nanos)));
              }
            });
    return suspects;
  }

  /** Returns the lines at which a profile has found this to matter. */
  static List<PromptWait> promptWaits(Period period) {
    return period.timings().promptWaits().stream()
        .filter(
            line ->
                line.tasks() >= MIN_TASKS
                    && line.nanos() >= MIN_NANOS
                    && line.nanos() >= MIN_SHARE_OF_PERIOD * period.nanos()
                    && line.nanos() <= MAX_SHARE_OF_PERIOD * period.nanos()
                    && line.nanos() >= MIN_SHARE_OF_WORK * workAround(line, period))
        .toList();
  }

  private static long workAround(PromptWait line, Period period) {
    return period.timings().regions().stream()
        .filter(region -> region.site().equals(line.region()))
        .mapToLong(RegionProfile::workNanos)
        .findAny()
        .orElse(period.samples().total(Topic.CPU) / 2);
  }

  private static Suspect suspect(String site, String tasks, long nanos) {
    String message =
        "%s that took %s in all ran one at a time, because %s waits for each as soon as it is made."
            .formatted(tasks, duration(nanos), site);
    return new Suspect(
        "one_at_a_time",
        site,
        nanos,
        message,
        "Submit all the tasks first and wait for them afterwards, or use invokeAll. In a fork/join task, fork one half, compute the other, and only then join.",
        List.of(site));
  }
}
