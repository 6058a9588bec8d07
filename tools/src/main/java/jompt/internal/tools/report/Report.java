package jompt.internal.tools.report;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import jompt.internal.tools.findings.FindingSource;
import jompt.internal.tools.profile.Profile;
import jompt.internal.tools.profile.Profiler;
import jompt.internal.tools.profile.sampling.StateTimes;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.ompt.Ompt;
import jompt.ompt.ThreadState;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;

/**
 * Everything that a report says, at one moment. Its lists put the costliest first, and {@code
 * dropped} has only the kinds of which something was.
 */
record Report(
    Run run,
    Statistics statistics,
    Profile profile,
    List<Finding> findings,
    Map<String, Long> dropped) {
  /** Which process this is. Its arguments are left out, as they may hold secrets. */
  record Run(String program, String javaVersion, int cores, Instant time) {
    static Run current() {
      String command = System.getProperty("sun.java.command", "");
      return new Run(
          programOf(command),
          System.getProperty("java.version", ""),
          Runtime.getRuntime().availableProcessors(),
          Instant.now().truncatedTo(ChronoUnit.SECONDS));
    }

    /** Returns the main class, or the name of the jar or source file. */
    static String programOf(String command) {
      String[] words = command.split(" ", 3);
      boolean sourceLauncher = words.length > 1 && words[0].startsWith("jdk.compiler/");
      String program = words[sourceLauncher ? 1 : 0];
      return program.substring(Math.max(program.lastIndexOf('/'), program.lastIndexOf('\\')) + 1);
    }
  }

  static Report gather(Ompt ompt, Profiler profiler, List<FindingSource> sources) {
    List<Finding> findings = new ArrayList<>();
    for (FindingSource source : sources) {
      findings.addAll(source.findings());
    }
    findings.sort(Comparator.comparing(Finding::active).thenComparing(Finding::proven).reversed());
    Statistics statistics = profiler.withMonitors(ompt.statistics());
    Map<String, Long> dropped = new TreeMap<>(statistics.dropped());
    FindingSource.droppedBy(sources)
        .forEach((what, count) -> dropped.merge(what, count, Long::sum));
    dropped.values().removeIf(count -> count == 0);
    return new Report(Run.current(), statistics, profiler.profile(statistics), findings, dropped);
  }

  Map<ThreadState, Long> stateNanos() {
    Map<ThreadState, Long> total = new EnumMap<>(ThreadState.class);
    for (PoolStatistics pool : statistics.pools()) {
      pool.stateNanos().forEach((state, nanos) -> total.merge(state, nanos, Long::sum));
    }
    return total;
  }

  List<PoolStatistics> pools() {
    return falling(statistics.pools(), Report::threadNanos);
  }

  List<RegionStatistics> regions() {
    return falling(statistics.regions(), region -> region.wallTime().sumNanos());
  }

  Optional<RegionProfile> profileOf(RegionStatistics region) {
    return profile.regions().stream().filter(each -> each.site().equals(region.site())).findAny();
  }

  List<TaskStatistics> tasks() {
    return falling(statistics.tasks(), tasks -> tasks.runTime().sumNanos());
  }

  List<LockStatistics> locks() {
    return falling(statistics.locks(), lock -> lock.waitTime().sumNanos());
  }

  List<BarrierStatistics> barriers() {
    return falling(statistics.barriers(), barrier -> barrier.waitTime().sumNanos());
  }

  /** Returns the rules that are off, whose constructs the report therefore misses. */
  List<String> inactiveRules() {
    return statistics.rules().entrySet().stream()
        .filter(rule -> !rule.getValue())
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  /** Returns on how many cores a region ran, at most. */
  int coresOf(RegionProfile region) {
    return Math.min(run.cores(), region.threads());
  }

  static long threadNanos(PoolStatistics pool) {
    return StateTimes.of(pool, state -> true);
  }

  static long countOf(TaskStatistics tasks) {
    return tasks.completed() + tasks.failed() + tasks.cancelled() + tasks.rejected();
  }

  static List<Map.Entry<String, Long>> stragglersOf(BarrierStatistics barrier) {
    return falling(List.copyOf(barrier.stragglerNanos().entrySet()), Map.Entry::getValue);
  }

  static <T> List<T> falling(List<T> items, ToLongFunction<T> weight) {
    return items.stream().sorted(Comparator.comparingLong(weight).reversed()).toList();
  }
}
