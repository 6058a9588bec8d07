package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.count;
import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.List;
import jompt.internal.tools.findings.Finding;
import jompt.ompt.statistics.TaskStatistics;

/** A flood of tasks that are so short that handing them over costs about as much as their work. */
final class TinyTasks implements Check {
  private static final long MIN_TASKS = 100_000;
  private static final double MIN_TASKS_PER_SECOND = 20_000;
  private static final long MAX_MEAN_NANOS = 2_000;

  /** Pauses of the JVM and of its threads stretch the mean, but not the usual task. */
  private static final double MIN_SHARE_UNDER_A_MICROSECOND = 0.7;

  private static final long MAX_STRETCHED_MEAN_NANOS = 10_000;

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
    return period.tasks().stream()
        .filter(tasks -> areTiny(tasks, period))
        .map(tasks -> describe(tasks, period))
        .toList();
  }

  private static boolean areTiny(TaskStatistics tasks, Period period) {
    long runs = tasks.runTime().count();
    return runs >= MIN_TASKS
        && runs >= MIN_TASKS_PER_SECOND * period.nanos() / 1e9
        && (meanOf(tasks) < MAX_MEAN_NANOS
            || (meanOf(tasks) < MAX_STRETCHED_MEAN_NANOS
                && underAMicrosecond(tasks) >= MIN_SHARE_UNDER_A_MICROSECOND * runs))
        && MESSAGE_PASSING.stream()
            .noneMatch(name -> tasks.site().startsWith(name) || tasks.site().contains("." + name));
  }

  private static long meanOf(TaskStatistics tasks) {
    return tasks.runTime().sumNanos() / tasks.runTime().count();
  }

  private static long underAMicrosecond(TaskStatistics tasks) {
    return tasks.runTime().bucketCounts().get(0);
  }

  private static Suspect describe(TaskStatistics tasks, Period period) {
    long runs = tasks.runTime().count();
    String size =
        meanOf(tasks) < MAX_MEAN_NANOS
            ? "for only " + duration(meanOf(tasks)) + " each on average"
            : percent(underAMicrosecond(tasks), runs) + " of them for less than a microsecond";
    String message =
        ("%s from %s ran in %s, %s. At that size, creating and scheduling a task costs about as much"
                + " as the work in it.")
            .formatted(count(runs, "task"), tasks.site(), duration(period.nanos()), size);
    String advice =
        "Give each task more to do: stop splitting below a threshold and go on with a plain loop,"
            + " or submit the items in batches. Aim for 100 microseconds or more a task.";
    return new Suspect(
        tasks.pool() + " " + tasks.site(),
        runs * HAND_OVER_NANOS,
        new Finding("tiny_tasks", false, true, message, advice, List.of(), List.of(tasks.site())));
  }
}
