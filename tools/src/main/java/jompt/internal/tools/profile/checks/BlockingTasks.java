package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.count;
import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.profile.cpu.MethodTime;
import jompt.internal.tools.profile.cpu.Topic;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.TaskStatistics;

/**
 * A pool that has a thread for each core, whose tasks mostly sleep or wait for I/O while others
 * queue.
 */
final class BlockingTasks implements Check {
  private static final long MIN_BLOCKED_NANOS = 700_000_000;
  private static final double MIN_SHARE_BLOCKED = 0.7;
  private static final double MIN_MEAN_BLOCKED_THREADS = 0.2;
  private static final double MIN_QUEUED_PER_BLOCKED = 0.25;
  private static final int MIN_TASKS = 2;

  @Override
  public List<Suspect> examine(Period period) {
    List<Suspect> suspects = new ArrayList<>();
    period
        .samples()
        .bySubject(Topic.POOL_BLOCKED)
        .forEach(
            (pool, blocked) -> {
              long busy = period.samples().total(Topic.POOL_BUSY, pool);
              List<TaskStatistics> tasks = period.tasksOf(pool);
              long queued = tasks.stream().mapToLong(each -> each.queueTime().sumNanos()).sum();
              if (blocked >= MIN_BLOCKED_NANOS
                  && blocked >= MIN_SHARE_BLOCKED * busy
                  && blocked >= MIN_MEAN_BLOCKED_THREADS * period.nanos()
                  && queued >= MIN_QUEUED_PER_BLOCKED * blocked
                  && tasks.stream().mapToLong(each -> each.runTime().count()).sum() >= MIN_TASKS) {
                MethodTime.of(period.samples().byPath(Topic.BLOCKING_CALL, pool::equals), Map.of())
                    .stream()
                    .limit(1)
                    .forEach(
                        call ->
                            suspects.add(
                                suspect(pool, call, percent(blocked, busy), queued, period)));
              }
            });
    return suspects;
  }

  private static Suspect suspect(
      Identity pool, MethodTime call, String share, long queued, Period period) {
    String message =
        "The workers of %s, which is sized for %s, were blocked for %s of the time in which they had a task, mostly in %s. Other tasks queued for %s meanwhile."
            .formatted(
                Suspect.wordsFor("pool", pool),
                count(period.cores(), "core"),
                share,
                call.site(),
                duration(queued));
    return new Suspect(
            "blocking_tasks",
            pool.toString(),
            period.samples().total(Topic.POOL_BLOCKED, pool),
            message,
            "A blocked thread uses no core. Run these calls on virtual threads, or on an executor of their own with as many threads as calls may be under way.",
            List.of(call.site().toString()))
        .with(call);
  }
}
