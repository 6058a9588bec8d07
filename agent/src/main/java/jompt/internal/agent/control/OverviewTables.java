package jompt.internal.agent.control;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jompt.internal.agent.control.Overview.Row;
import jompt.internal.agent.control.Overview.Section;
import jompt.internal.tools.findings.Culprits;
import jompt.internal.tools.findings.Figures;
import jompt.internal.tools.text.Printable;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.ResourceStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.Statistics;

/** Words a reading of the statistics, and its difference from the one before, for {@code top}. */
final class OverviewTables {
  private static final int MAX_THREADS = 1_000;
  private static final String UNKNOWN = "?";
  private static final String NO_KNOWN_LIMIT = "-";

  private final Statistics total;
  private final Statistics recent;
  private final boolean countsTasks;

  /** With {@code before} the same as {@code now}, no rate is known. */
  OverviewTables(Statistics before, Statistics now, boolean countsTasks) {
    this.total = now;
    this.recent = now.minus(before);
    this.countsTasks = countsTasks;
  }

  List<Section> with(List<ThreadSnapshot> threads) {
    return List.of(pools(), resources(), locks(), barriers(), threads(threads));
  }

  private Section pools() {
    Map<Identity, Long> finished = new HashMap<>();
    recent
        .tasks()
        .forEach(
            tasks ->
                finished.merge(
                    tasks.poolIdentity(), tasks.completed() + tasks.failed(), Long::sum));
    List<Row> rows = new ArrayList<>();
    for (PoolStatistics pool : total.pools()) {
      long working = 0;
      long waiting = 0;
      Map<String, Integer> waits = new LinkedHashMap<>();
      for (ThreadState state : ThreadState.values()) {
        int count = pool.threads().getOrDefault(state, 0);
        if (state.isWait() && count > 0) {
          waiting += count;
          waits.merge(wordFor(state), count, Integer::sum);
        } else if (state != ThreadState.IDLE) {
          working += count;
        }
      }
      long idle = pool.threads().getOrDefault(ThreadState.IDLE, 0);
      // A mere group of threads may be a pool that jompt does not know, with a queue of its own.
      boolean isCounted = countsTasks && pool.isPool();
      long tasks = finished.getOrDefault(pool.identity(), 0L);
      if (working + idle + waiting > 0 || pool.queued() > 0) {
        rows.add(
            row(
                pool.identity(),
                (double) waiting,
                (double) (tasks + working),
                (double) pool.queued(),
                working,
                idle,
                waiting,
                isCounted && pool.queued() >= 0 ? pool.queued() : UNKNOWN,
                isCounted ? rate(tasks) : UNKNOWN,
                or(pool.maxSize(), isCounted ? NO_KNOWN_LIMIT : UNKNOWN),
                or(pool.queueCapacity(), isCounted ? NO_KNOWN_LIMIT : UNKNOWN),
                waits.entrySet().stream()
                    .map(each -> each.getValue() + " " + each.getKey())
                    .collect(Collectors.joining(", "))));
      }
    }
    return new Section(
        List.of(
            "POOL",
            "SITE",
            "WORKING",
            "IDLE",
            "WAITING",
            "QUEUED",
            "TASKS/S",
            "MAX",
            "MAX QUEUE",
            "WAITING IN"),
        rows);
  }

  private Section resources() {
    List<Row> rows =
        paired(
            Statistics::resources,
            each -> List.of(each.identity(), each.kind()),
            ResourceStatistics::identity,
            (all, lately) ->
                row(
                    all.identity(),
                    waiting(all.waiting(), lately.waitTime(), all.waitTime()),
                    (double) lately.waitTime().count(),
                    all.waiting(),
                    all.kind(),
                    or(all.inUse(), UNKNOWN),
                    or(all.capacity(), NO_KNOWN_LIMIT),
                    all.waiting(),
                    rate(lately.waitTime().count()),
                    Figures.duration(all.waitTime().sumNanos()),
                    mostToBlame(lately.holders(), all.holders(), all.waiting(), all.waitTime())));
    return new Section(
        List.of(
            "RESOURCE",
            "SITE",
            "KIND",
            "IN USE",
            "MAX",
            "WAITING",
            "WAITS/S",
            "WAITED",
            "TAKER MOST TO BLAME"),
        rows);
  }

  private Section locks() {
    List<Row> rows =
        paired(
            Statistics::locks,
            each -> List.of(each.identity(), each.isMonitor()),
            LockStatistics::identity,
            (all, lately) ->
                row(
                    all.identity(),
                    waiting(all.waiting(), lately.waitTime(), all.waitTime()),
                    (double) lately.waitTime().count(),
                    all.waiting(),
                    all.isMonitor() ? "monitor" : "lock",
                    all.waiting(),
                    all.isMonitor() ? UNKNOWN : rate(lately.waitTime().count()),
                    (all.isMonitor() ? "~" : "") + Figures.duration(all.waitTime().sumNanos()),
                    mostToBlame(lately.holders(), all.holders(), all.waiting(), all.waitTime())));
    return new Section(
        List.of("LOCK", "SITE", "KIND", "WAITING", "WAITS/S", "WAITED", "HOLDER MOST TO BLAME"),
        rows);
  }

  private Section barriers() {
    List<Row> rows =
        paired(
            Statistics::barriers,
            each -> List.of(each.identity(), each.kind()),
            BarrierStatistics::identity,
            (all, lately) ->
                row(
                    all.identity(),
                    waiting(0, lately.waitTime(), all.waitTime()),
                    (double) lately.phases(),
                    (double) lately.waitTime().sumNanos(),
                    all.phases(),
                    rate(lately.phases()),
                    Figures.duration(all.waitTime().sumNanos()),
                    straggler(lately).or(() -> straggler(all)).orElse("")));
    return new Section(
        List.of("BARRIER", "SITE", "PHASES", "PHASES/S", "WAITED", "STRAGGLER"), rows);
  }

  private static Section threads(List<ThreadSnapshot> threads) {
    List<Row> rows =
        threads.stream()
            .sorted(
                Comparator.comparing((ThreadSnapshot each) -> each.state() == ThreadState.IDLE)
                    .thenComparing(each -> each.thread().isVirtual())
                    .thenComparingLong(each -> -each.nanosInState()))
            .limit(MAX_THREADS)
            .map(OverviewTables::rowOf)
            .toList();
    return new Section(List.of("THREAD", "STATE", "FOR", "WAITS FOR"), rows);
  }

  private static Row rowOf(ThreadSnapshot snapshot) {
    long id = snapshot.thread().id();
    String name = Printable.cut(snapshot.thread().javaThread().getName(), Printable.LONGEST_NAME);
    ThreadState state = snapshot.state();
    WaitId awaited = snapshot.waitId();
    boolean hasObject = state.isWait() && state != ThreadState.WAIT_SLEEP;
    double waiting =
        state.isWait() ? 2.0 + (double) snapshot.nanosInState() : state == ThreadState.IDLE ? 0 : 1;
    double activity = state.isWait() ? 1 : state == ThreadState.IDLE ? 0 : 2;
    return new Row(
        id,
        waiting,
        activity,
        waiting,
        List.of(
            name.isEmpty() ? "virtual-" + id : name,
            wordFor(state),
            Figures.duration(snapshot.nanosInState()),
            !hasObject ? "" : awaited == null ? UNKNOWN : awaited.name()));
  }

  /** Makes a row of each thing that lives, from its totals and its recent part. */
  private <T> List<Row> paired(
      Function<Statistics, List<T>> things,
      Function<T, Object> key,
      Function<T, Identity> identity,
      BiFunction<T, T, Row> rowOf) {
    Map<Object, T> lately = new HashMap<>();
    things.apply(recent).forEach(each -> lately.put(key.apply(each), each));
    List<Row> rows = new ArrayList<>();
    for (T all : things.apply(total)) {
      T part = lately.get(key.apply(all));
      if (part != null && !total.ended().contains(identity.apply(all))) {
        rows.add(rowOf.apply(all, part));
      }
    }
    return rows;
  }

  private static Row row(
      Identity identity, double waiting, double activity, double queue, Object... figures) {
    List<String> cells =
        new ArrayList<>(
            List.of(
                identity.name(), identity.label().equals(identity.name()) ? "" : identity.label()));
    Arrays.stream(figures).map(String::valueOf).forEach(cells::add);
    return new Row(0, waiting, activity, queue, cells);
  }

  /** Returns how many threads wait, now or on average of late. The total only breaks a tie. */
  private double waiting(int now, Histogram lately, Histogram all) {
    double average = (double) lately.sumNanos() / (double) Math.max(1, recent.uptimeNanos());
    return Math.max(now, average) + (double) all.sumNanos() * 1e-24;
  }

  private String rate(long count) {
    return recent.uptimeNanos() <= 0
        ? UNKNOWN
        : Long.toString(Math.round((double) count * 1e9 / (double) recent.uptimeNanos()));
  }

  /** Blames whoever is guilty now. While threads wait, an old culprit may be the wrong one. */
  private static String mostToBlame(
      List<SiteShare> lately, List<SiteShare> all, int waitingNow, Histogram waited) {
    return Stream.of(lately, waitingNow > 0 ? List.<SiteShare>of() : all)
        .flatMap(shares -> Culprits.of(shares).stream())
        .filter(culprit -> culprit.nanos() > 0)
        .findFirst()
        .map(culprit -> culprit.site().toString())
        .orElse(waitingNow > 0 || waited.sumNanos() > 0 ? UNKNOWN : "");
  }

  private static Optional<String> straggler(BarrierStatistics barrier) {
    long all = barrier.stragglerNanos().values().stream().mapToLong(Long::longValue).sum();
    return barrier.stragglerNanos().entrySet().stream()
        .filter(share -> share.getValue() > 0)
        .max(Map.Entry.comparingByValue())
        .map(share -> share.getKey() + " (" + Figures.percent(share.getValue(), all) + ")");
  }

  private static String or(OptionalLong figure, String otherwise) {
    return figure.isPresent() ? Long.toString(figure.getAsLong()) : otherwise;
  }

  /** Most people who run {@code top} have never heard of OMPT's names. */
  private static String wordFor(ThreadState state) {
    return switch (state) {
      case WORK_SERIAL, WORK_PARALLEL -> "working";
      case WAIT_BARRIER_EXPLICIT -> "barrier";
      case WAIT_TASKWAIT, WAIT_TASKGROUP, WAIT_BARRIER_IMPLICIT_PARALLEL -> "join";
      case WAIT_CRITICAL, WAIT_ATOMIC -> "monitor";
      default -> state.name().replace("WAIT_", "").toLowerCase(Locale.ROOT);
    };
  }
}
