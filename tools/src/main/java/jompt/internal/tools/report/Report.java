package jompt.internal.tools.report;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import jompt.internal.tools.history.Excerpt;
import jompt.internal.tools.profile.analysis.Measurements;
import jompt.internal.tools.profile.sampling.Activity;
import jompt.internal.tools.profile.sampling.StateTimes;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.ompt.ThreadState;
import jompt.ompt.findings.ApplicationData;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.ResourceStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;

/**
 * Everything that a report says about one stretch of time. Each form only formats it. Its lists put
 * the costliest first.
 *
 * @param origin the instant at which the agent's uptime was 0
 * @param measured work, span and CPU time, which are known only for the whole run
 * @param findings all that are kept, within the stretch or not
 * @param inactiveRules the rules that are off, whose constructs the report therefore misses
 * @param dropped what was given up since the start, by kind, if anything was
 * @param showsData whether it may show threads' names, exception messages and remote addresses
 */
record Report(
    Run run,
    Instant origin,
    Excerpt excerpt,
    boolean isWhole,
    boolean timesEveryTask,
    Measurements measured,
    List<Finding> findings,
    List<String> inactiveRules,
    Map<String, Long> dropped,
    boolean showsData) {
  static final String DATA_LEFT_OUT =
      "Threads' names, exception messages and remote addresses are left out. The link that jompt printed at start has the token that shows them.";

  /** Which process this is. Its arguments are left out, as they may hold secrets. */
  record Run(String program, String javaVersion, int cores, Instant time) {
    static Run current() {
      return new Run(
          programOf(
              System.getProperty("sun.java.command", ""),
              System.getProperty("java.class.path", "")),
          System.getProperty("java.version", ""),
          Runtime.getRuntime().availableProcessors(),
          Instant.now().truncatedTo(ChronoUnit.SECONDS));
    }

    /** Returns the main class, or the name of the jar or source file. */
    static String programOf(String command, String classPath) {
      String[] words = command.split(" ", 3);
      boolean sourceLauncher = words.length > 1 && words[0].startsWith("jdk.compiler/");
      // With -jar the class path is the jar, and only it shows where a path with spaces ends.
      boolean isJar = (command + " ").startsWith(classPath + " ");
      String program = isJar ? classPath : words[sourceLauncher ? 1 : 0];
      return program.substring(Math.max(program.lastIndexOf('/'), program.lastIndexOf('\\')) + 1);
    }
  }

  /** Returns the same report for a part of the run. */
  Report about(Excerpt part) {
    return new Report(
        run,
        origin,
        part,
        false,
        timesEveryTask,
        Measurements.NONE,
        findings,
        inactiveRules,
        dropped,
        showsData);
  }

  Statistics statistics() {
    return excerpt.statistics();
  }

  Instant from() {
    return at(excerpt.from());
  }

  Instant to() {
    return at(excerpt.to());
  }

  private Instant at(long uptimeNanos) {
    return origin.plusNanos(uptimeNanos).truncatedTo(ChronoUnit.MILLIS);
  }

  /** Returns the findings that held at some time in the stretch. */
  List<Finding> findingsWithin() {
    return findings.stream()
        .filter(finding -> excerpt.endsNow() || !finding.since().isAfter(to()))
        .filter(
            finding ->
                isWhole
                    || !Objects.requireNonNullElse(finding.until(), Instant.MAX).isBefore(from()))
        .toList();
  }

  /** Returns a marked sentence as this report may show it. */
  String worded(String marked) {
    return showsData ? ApplicationData.shown(marked) : ApplicationData.hidden(marked);
  }

  Map<ThreadState, Long> stateNanos() {
    Map<ThreadState, Long> total = new EnumMap<>(ThreadState.class);
    for (PoolStatistics pool : statistics().pools()) {
      pool.stateNanos().forEach((state, nanos) -> total.merge(state, nanos, Long::sum));
    }
    return total;
  }

  /** Returns the pools, those that worked most or were held up most first. */
  List<PoolStatistics> pools() {
    return falling(
        falling(statistics().pools(), Report::threadNanos),
        pool ->
            StateTimes.of(
                pool,
                state ->
                    state.isWork()
                        || (state.isWait()
                            && (pool.isPool() || Activity.of(state) == Activity.LOCK))));
  }

  List<RegionStatistics> regions() {
    return falling(statistics().regions(), region -> region.wallTime().sumNanos());
  }

  Optional<RegionProfile> profileOf(RegionStatistics region) {
    return measured.regions().stream().filter(each -> each.site().equals(region.site())).findAny();
  }

  List<TaskStatistics> tasks() {
    return falling(statistics().tasks(), tasks -> tasks.runTime().sumNanos());
  }

  List<LockStatistics> locks() {
    return falling(statistics().locks(), lock -> lock.waitTime().sumNanos());
  }

  List<BarrierStatistics> barriers() {
    return falling(statistics().barriers(), barrier -> barrier.waitTime().sumNanos());
  }

  List<ResourceStatistics> resources() {
    return falling(statistics().resources(), Report::waitedFor);
  }

  /** Returns the threads that came late to a barrier, unless their names may not be shown. */
  List<Map.Entry<String, Long>> stragglersOf(BarrierStatistics barrier) {
    return showsData
        ? falling(
            barrier.stragglerNanos().entrySet().stream()
                .filter(late -> late.getValue() > 0)
                .toList(),
            Map.Entry::getValue)
        : List.of();
  }

  /** Only the blame has the waits that are still under way, and in a leak no wait ever ends. */
  static long waitedFor(ResourceStatistics resource) {
    return Math.max(
        resource.waitTime().sumNanos(),
        resource.holders().stream().mapToLong(SiteShare::nanos).sum());
  }

  static long threadNanos(PoolStatistics pool) {
    return StateTimes.of(pool, state -> true);
  }

  static long countOf(TaskStatistics tasks) {
    return tasks.completed() + tasks.failed() + tasks.cancelled() + tasks.rejected();
  }

  /** Returns what a person calls a thing, and then where it came from. */
  static String titleOf(Identity identity) {
    return identity.label().contains(identity.name())
        ? identity.label()
        : identity.name() + ", from " + identity.label();
  }

  static <T> List<T> falling(Collection<T> items, ToLongFunction<T> weight) {
    return items.stream().sorted(Comparator.comparingLong(weight).reversed()).toList();
  }
}
