package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.count;
import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.TaskSiteProfile;
import jompt.ompt.Frames;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.TaskStatistics;

/** A flood of tasks that are so short that handing them over costs about as much as their work. */
final class TinyTasks implements Check {
  private static final long MIN_TASKS = 100_000;
  private static final double MIN_TASKS_PER_SECOND = 20_000;
  private static final long MAX_MEAN_NANOS = 2_000;

  /** Pauses of the JVM and of its threads stretch the mean, but not the usual task. */
  private static final double MIN_SHARE_OF_TINY = 0.7;

  private static final long MAX_STRETCHED_MEAN_NANOS = 20_000;

  /** Timing a task counts as its work, and takes some microseconds until the JIT has caught up. */
  private static final long MAX_PROFILED_NANOS = 8_000;

  /** A low guess at what a pool spends on one task. It only ranks this finding among others. */
  private static final long HAND_OVER_NANOS = 50;

  private static final long MIN_REGIONS = 5_000;
  private static final double MIN_REGIONS_PER_SECOND = 500;

  /**
   * The buckets of a histogram up to 100 microseconds, which is about what waking a worker takes.
   */
  private static final int BRIEF_BUCKETS = 3;

  private static final long BRIEF_NANOS = 100_000;
  private static final long OPENING_NANOS = 2_000;

  @Override
  public List<Suspect> examine(Period period) {
    List<RegionStatistics> tinyRegions = tinyRegions(period);
    List<Suspect> suspects =
        new ArrayList<>(tinyRegions.stream().map(region -> suspect(region, period)).toList());
    Set<String> named =
        tinyRegions.stream().map(RegionStatistics::site).collect(Collectors.toSet());
    // A profile knows the very line that forks, and leaves the joins out of a task's size.
    long explained = 0;
    for (RegionProfile region : period.timings().regions()) {
      for (TaskSiteProfile tasks : region.taskSites()) {
        if (named.contains(region.site())) {
          explained += tasks.tasks();
        } else if (areTiny(tasks, period)
            && Frames.ownerOf(classOf(tasks.site())) == Frames.Owner.APPLICATION) {
          explained += tasks.tasks();
          suspects.add(
              suspect(
                  tasks.site(),
                  tasks.tasks(),
                  "typically for only " + duration(tasks.sizes().quantile(0.5)) + " each",
                  period));
        }
      }
    }
    for (TaskStatistics tasks : period.statistics().tasks()) {
      boolean ofTinyRegion =
          !named.isEmpty()
              && (named.contains(tasks.site()) || tasks.owner() == Frames.Owner.RUNTIME);
      if (!ofTinyRegion
          && tasks.runTime().count() - explained >= MIN_TASKS
          && areTiny(tasks, period)
          && isTheApplicationsChoice(tasks)) {
        suspects.add(suspect(tasks.site(), tasks.runTime().count(), sizeOf(tasks), period));
      }
    }
    return suspects;
  }

  /** Returns the sites that open a flood of regions, each over sooner than a worker can wake. */
  static List<RegionStatistics> tinyRegions(Period period) {
    return period.statistics().regions().stream()
        .filter(
            region -> {
              long runs = region.wallTime().count();
              return runs >= MIN_REGIONS
                  && runs >= MIN_REGIONS_PER_SECOND * period.nanos() / 1e9
                  && (briefRuns(region) >= MIN_SHARE_OF_TINY * runs
                      || hasLittleWork(region, period))
                  && Frames.ownerOf(classOf(region.site())) == Frames.Owner.APPLICATION;
            })
        .toList();
  }

  /** Timing every task stretches a run, and so does other load, but its work still shows. */
  private static boolean hasLittleWork(RegionStatistics region, Period period) {
    return period.timings().regions().stream()
        .anyMatch(
            profile ->
                profile.site().equals(region.site())
                    && profile.workNanos() + profile.blockedNanos() < BRIEF_NANOS * profile.runs());
  }

  private static long briefRuns(RegionStatistics region) {
    return region.wallTime().bucketCounts().stream()
        .limit(BRIEF_BUCKETS)
        .mapToLong(Long::longValue)
        .sum();
  }

  /**
   * A library may make a task of each message by design, and the application cannot choose their
   * size.
   */
  private static boolean isTheApplicationsChoice(TaskStatistics tasks) {
    return tasks.owner() == Frames.Owner.APPLICATION
        || (tasks.owner() == Frames.Owner.RUNTIME
            && Frames.ownerOf(classOf(tasks.site())) == Frames.Owner.APPLICATION);
  }

  private static String classOf(String site) {
    int arguments = site.indexOf('(');
    return arguments < 0 ? site : site.substring(0, Math.max(0, site.lastIndexOf('.', arguments)));
  }

  private static Suspect suspect(RegionStatistics region, Period period) {
    long runs = region.wallTime().count();
    String message =
        "The parallel code at %s ran %s times in %s, mostly with under 100 microseconds of work each time. At that size, handing work to other threads costs more than it gains."
            .formatted(region.site(), count(runs), duration(period.nanos()));
    return new Suspect(
        "tiny_tasks",
        region.site(),
        runs * OPENING_NANOS,
        message,
        "Do this work on the calling thread: drop parallel() or parallelStream(), or the invoke. If there are many such calls, run the loop around them in parallel instead.",
        List.of(region.site()));
  }

  private static boolean areTiny(TaskSiteProfile tasks, Period period) {
    return isFlood(tasks.tasks(), period)
        && tasks.sizes().quantile(MIN_SHARE_OF_TINY) < MAX_PROFILED_NANOS
        && tasks.workNanos() < MAX_STRETCHED_MEAN_NANOS * tasks.tasks();
  }

  private static boolean areTiny(TaskStatistics tasks, Period period) {
    long runs = tasks.runTime().count();
    return isFlood(runs, period)
        && (meanOf(tasks) < MAX_MEAN_NANOS
            || (meanOf(tasks) < MAX_STRETCHED_MEAN_NANOS
                && underAMicrosecond(tasks) >= MIN_SHARE_OF_TINY * runs));
  }

  private static boolean isFlood(long tasks, Period period) {
    return tasks >= MIN_TASKS && tasks >= MIN_TASKS_PER_SECOND * period.nanos() / 1e9;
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
    return new Suspect("tiny_tasks", site, tasks * HAND_OVER_NANOS, message, advice, List.of(site));
  }
}
