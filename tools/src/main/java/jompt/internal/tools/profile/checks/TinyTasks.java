package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.count;
import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.ArrayList;
import java.util.List;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.TaskSiteProfile;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.TaskStatistics;

/** A flood of tasks that are so short that handing them over costs about as much as their work. */
final class TinyTasks implements Check {
  private static final long MIN_TASKS = 100_000;
  private static final double MIN_TASKS_PER_SECOND = 20_000;
  private static final long MAX_MEAN_NANOS = 2_000;

  /** Pauses of the JVM and of its threads stretch the mean, but not the usual task. */
  private static final double MIN_SHARE_OF_TINY = 0.7;

  private static final long MAX_STRETCHED_MEAN_NANOS = 20_000;

  /** A low guess at what a pool spends on one task. It only ranks this finding among others. */
  private static final long HAND_OVER_NANOS = 50;

  /** These make a task of each message by design, and the application cannot choose their size. */
  private static final List<String> MESSAGE_PASSING =
      List.of(
          "akka.",
          "org.apache.pekko.",
          "io.grpc.",
          "io.netty.",
          "io.reactivex.",
          "reactor.",
          "kotlinx.coroutines.",
          "scala.concurrent.");

  @Override
  public List<Suspect> examine(Period period) {
    List<Suspect> suspects = new ArrayList<>();
    // A profile knows the very line that forks, and leaves the joins out of a task's size.
    long explained = 0;
    for (RegionProfile region : period.regions()) {
      for (TaskSiteProfile tasks : region.taskSites()) {
        if (areTiny(tasks, period)) {
          explained += tasks.tasks();
          String size = "typically for only " + duration(tasks.sizes().quantile(0.5)) + " each";
          suspects.add(suspect(tasks.site(), tasks.tasks(), size, period));
        }
      }
    }
    for (TaskStatistics tasks : period.tasks()) {
      if (tasks.runTime().count() - explained >= MIN_TASKS && areTiny(tasks, period)) {
        suspects.add(suspect(tasks.site(), tasks.runTime().count(), sizeOf(tasks), period));
      }
    }
    return suspects;
  }

  private static boolean areTiny(TaskSiteProfile tasks, Period period) {
    return isFlood(tasks.site(), tasks.tasks(), period)
        && tasks.sizes().quantile(MIN_SHARE_OF_TINY) < MAX_MEAN_NANOS
        && tasks.workNanos() < MAX_STRETCHED_MEAN_NANOS * tasks.tasks();
  }

  private static boolean areTiny(TaskStatistics tasks, Period period) {
    long runs = tasks.runTime().count();
    return isFlood(tasks.site(), runs, period)
        && (meanOf(tasks) < MAX_MEAN_NANOS
            || (meanOf(tasks) < MAX_STRETCHED_MEAN_NANOS
                && underAMicrosecond(tasks) >= MIN_SHARE_OF_TINY * runs));
  }

  private static boolean isFlood(String site, long tasks, Period period) {
    return tasks >= MIN_TASKS
        && tasks >= MIN_TASKS_PER_SECOND * period.nanos() / 1e9
        && MESSAGE_PASSING.stream()
            .noneMatch(name -> site.startsWith(name) || site.contains("." + name));
  }

  private static long meanOf(TaskStatistics tasks) {
    return tasks.runTime().sumNanos() / tasks.runTime().count();
  }

  private static long underAMicrosecond(TaskStatistics tasks) {
    return tasks.runTime().bucketCounts().get(0);
  }

  private static String sizeOf(TaskStatistics tasks) {
    return meanOf(tasks) < MAX_MEAN_NANOS
        ? "for only " + duration(meanOf(tasks)) + " each on average"
        : percent(underAMicrosecond(tasks), tasks.runTime().count())
            + " of them for less than a microsecond";
  }

  private static Suspect suspect(String site, long tasks, String size, Period period) {
    String message =
        ("%s from %s ran in %s, %s. At that size, creating and scheduling a task costs about as much"
                + " as the work in it.")
            .formatted(count(tasks, "task"), site, duration(period.nanos()), size);
    String advice =
        "Give each task more to do: stop splitting below a threshold and go on with a plain loop,"
            + " or submit the items in batches. Aim for 100 microseconds or more a task.";
    return new Suspect(
        site,
        tasks * HAND_OVER_NANOS,
        new Finding("tiny_tasks", false, true, message, advice, List.of(), List.of(site)));
  }
}
