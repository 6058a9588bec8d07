package jompt.internal.tools.bottleneck;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import jompt.internal.tools.findings.Figures;
import jompt.internal.tools.history.Excerpt;
import jompt.internal.tools.history.FrameTable;
import jompt.internal.tools.history.Hop;
import jompt.internal.tools.history.Row;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.ResourceStatistics;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.waits.WaitKind;

/**
 * Where the waiting of some stretch of time ended.
 *
 * @param all every end, the greatest first, however slight
 * @param untracedNanos the waiting that could not be followed
 * @param leastNanos the waiting that makes an end a bottleneck
 */
public record Bottlenecks(List<Bottleneck> all, long untracedNanos, long leastNanos) {
  /** A bottleneck holds up so many threads on average. */
  public static final double MIN_MEAN_WAITERS = 0.2;

  /** It also holds up so many for each thread that works. */
  public static final double MIN_WAIT_PER_WORK = 0.25;

  private static final int MAX_LISTED = 5;
  private static final int MIN_SAMPLES = 2;
  private static final long SHORT_NANOS = 2_000_000_000L;

  /** Of the methods that have this much of some waiting, the innermost is named. */
  private static final double MIN_METHOD_SHARE = 0.25;

  /** Adds up what was traced in a stretch of time. */
  public static Bottlenecks of(Excerpt excerpt) {
    // The samples are scaled to the whole stretch. One that is short may have none.
    Long covered = excerpt.nanosOf(Row.TracedTime.class).get(new Row.TracedTime());
    double scale = covered == null ? 1 : (double) excerpt.nanos() / covered;
    Map<Row.Traced, Long> sampled = excerpt.nanosOf(Row.Traced.class);
    // One sample can stand for much of a range, and yet be chance.
    if (sampled.keySet().stream().mapToLong(excerpt::samplesOf).sum() < MIN_SAMPLES
        && excerpt.nanos() > SHORT_NANOS) {
      sampled.clear();
    }
    Map<Row.Traced, Long> traced = MissingStacks.complete(sampled, excerpt);
    traced.replaceAll((row, nanos) -> Math.round(scale * nanos));
    long untraced = Objects.requireNonNullElse(traced.remove(Row.Traced.NOWHERE), 0L);
    Map<String, String> names = namesByLabel(excerpt.statistics());
    long work = 0;
    Map<Identity, Long> threadNanos = new HashMap<>();
    for (PoolStatistics pool : excerpt.statistics().pools()) {
      for (Map.Entry<ThreadState, Long> state : pool.stateNanos().entrySet()) {
        threadNanos.merge(pool.identity(), state.getValue(), Long::sum);
        work += state.getKey().isWork() ? state.getValue() : 0;
      }
    }
    Map<Row.HopTime, Long> hopTimes = excerpt.nanosOf(Row.HopTime.class);
    hopTimes.replaceAll((row, nanos) -> Math.round(scale * nanos));
    List<Bottleneck> all = new ArrayList<>();
    byCulprit(traced)
        .forEach(
            (culprit, own) ->
                all.add(
                    describe(
                        culprit.get(0),
                        own,
                        hop -> link(hop, whatOf(hop, names), own, hopTimes, threadNanos))));
    all.sort(Comparator.comparingLong(Bottleneck::nanos).reversed());
    return new Bottlenecks(
        List.copyOf(all),
        untraced,
        Math.round(Math.max(MIN_MEAN_WAITERS * excerpt.nanos(), MIN_WAIT_PER_WORK * work)));
  }

  /** Returns the ends at which enough waiting ends to matter. */
  public List<Bottleneck> significant() {
    return all.stream().filter(each -> each.nanos() >= leastNanos).limit(MAX_LISTED).toList();
  }

  /** Returns the answer in a sentence or two, with its data marked. */
  public String verdict() {
    List<Bottleneck> found = significant();
    if (!found.isEmpty()) {
      return found.get(0).sentence(true);
    }
    long traced = all.stream().mapToLong(Bottleneck::nanos).sum();
    if (untracedNanos >= leastNanos && untracedNanos > traced) {
      return "The bottleneck is not known: threads waited about %s for something that jompt could not follow to its end."
          .formatted(Figures.duration(untracedNanos));
    }
    return "No bottleneck: the samples show no code that kept other threads or tasks waiting for much of this time.";
  }

  private static Map<String, String> namesByLabel(Statistics statistics) {
    Map<String, String> names = new HashMap<>();
    Stream.of(
            statistics.locks().stream().map(LockStatistics::identity),
            statistics.barriers().stream().map(BarrierStatistics::identity),
            statistics.resources().stream().map(ResourceStatistics::identity))
        .flatMap(Function.identity())
        // A label that several names share does not say which is meant.
        .forEach(
            identity ->
                names.merge(
                    identity.label(),
                    identity.name(),
                    (one, other) -> one.equals(other) ? one : identity.label()));
    return names;
  }

  /**
   * Sorts rows by method and caller. The caller counts because many kinds of work may end in one
   * helper.
   */
  private static Map<List<Site>, Map<Row.Traced, Long>> byCulprit(Map<Row.Traced, Long> traced) {
    Map<Identity, Map<Row.Traced, Long>> byEnd = new HashMap<>();
    traced.forEach(
        (row, nanos) ->
            byEnd.computeIfAbsent(row.end(), unused -> new HashMap<>()).put(row, nanos));
    Map<List<Site>, Map<Row.Traced, Long>> byCulprit = new HashMap<>();
    for (Map<Row.Traced, Long> rest : byEnd.values()) {
      for (int i = 0; i < MAX_LISTED && !rest.isEmpty(); i++) {
        Site method = culpritOf(rest);
        Map<Row.Traced, Long> own = new HashMap<>(rest);
        own.keySet().removeIf(row -> depthOf(method, row) < 0);
        rest.keySet().removeAll(own.keySet());
        byCulprit
            .computeIfAbsent(
                heaviest(own, row -> methodsFrom(method, row).limit(2).toList()),
                unused -> new HashMap<>())
            .putAll(own);
      }
    }
    return byCulprit;
  }

  private static Stream<Site> methodsFrom(Site method, Row.Traced row) {
    return row.frames().stream()
        .map(FrameTable::methodOf)
        .dropWhile(frame -> !frame.equals(method));
  }

  private static Site culpritOf(Map<Row.Traced, Long> rows) {
    long whole = rows.values().stream().mapToLong(Long::longValue).sum();
    Map<Site, Long> weights = new HashMap<>();
    Map<Site, Double> depths = new HashMap<>();
    rows.forEach(
        (row, nanos) -> {
          List<Site> methods = row.frames().stream().map(FrameTable::methodOf).distinct().toList();
          for (int depth = 0; depth < methods.size(); depth++) {
            Site method = methods.get(depth);
            // A frame that is only a class stands for some that were left out.
            if (depth == 0
                || (!method.methodName().isEmpty()
                    && Frames.ownerOf(method.className()) == Frames.Owner.APPLICATION)) {
              weights.merge(method, nanos, Long::sum);
              depths.merge(method, (double) depth * nanos, Double::sum);
            }
          }
        });
    Comparator<Map.Entry<Site, Long>> innermostFirst =
        Comparator.comparingDouble(
            each -> depths.getOrDefault(each.getKey(), 0.0) / each.getValue());
    return weights.entrySet().stream()
        .filter(each -> each.getValue() >= MIN_METHOD_SHARE * whole)
        .min(innermostFirst.thenComparing(Map.Entry.<Site, Long>comparingByValue().reversed()))
        .orElseGet(() -> Collections.max(weights.entrySet(), Map.Entry.comparingByValue()))
        .getKey();
  }

  private static int depthOf(Site method, Row.Traced row) {
    return row.frames().stream().map(FrameTable::methodOf).toList().indexOf(method);
  }

  private static Bottleneck describe(
      Site method, Map<Row.Traced, Long> rows, Function<Hop, Bottleneck.ChainLink> links) {
    Site site = heaviest(rows, row -> row.frames().get(depthOf(method, row)));
    List<Site> frames = new ArrayList<>(heaviest(rows, row -> methodsFrom(method, row).toList()));
    frames.set(0, site);
    // Every waiter on a chain also starts a shorter one, so length counts as well as weight.
    List<Hop> hops =
        Collections.max(
                sumBy(rows, Row.Traced::hops).entrySet(),
                Comparator.comparingDouble(
                    each -> (double) each.getValue() * each.getKey().size() * each.getKey().size()))
            .getKey();
    return new Bottleneck(
        List.copyOf(frames),
        rows.values().stream().mapToLong(Long::longValue).sum(),
        hops.stream().map(links).toList(),
        heaviest(rows, Row.Traced::end),
        heaviest(rows, Row.Traced::state),
        heaviest(rows, Row.Traced::address));
  }

  private static Bottleneck.ChainLink link(
      Hop hop,
      String what,
      Map<Row.Traced, Long> rows,
      Map<Row.HopTime, Long> hopTimes,
      Map<Identity, Long> threadNanos) {
    Map<Row.HopTime, Long> own = new HashMap<>(hopTimes);
    own.keySet().removeIf(row -> !row.hop().equals(hop));
    long nanos =
        hop.kind() == WaitKind.NONE
            ? sumBy(rows, row -> row.hops().get(0)).getOrDefault(hop, 0L)
            : own.values().stream().mapToLong(Long::longValue).sum();
    own.keySet().removeIf(row -> row.site().equals(Site.UNKNOWN));
    double share =
        Math.min(1, (double) nanos / Math.max(1, threadNanos.getOrDefault(hop.who(), nanos)));
    return new Bottleneck.ChainLink(
        hop.who().name(),
        hop.kind(),
        what,
        own.isEmpty() ? Optional.empty() : Optional.of(heaviest(own, Row.HopTime::site)),
        share);
  }

  private static String whatOf(Hop hop, Map<String, String> names) {
    String object = names.getOrDefault(hop.object(), hop.object());
    String name = object.isEmpty() ? "" : (object.endsWith(")") ? " from " : " ") + object;
    String article = name.isEmpty() ? "a " : "the ";
    return switch (hop.kind()) {
      case LOCK, READ_LOCK, WRITE_LOCK -> article + "lock" + name;
      case MONITOR -> article + "monitor" + name;
      case SEMAPHORE -> "a permit of " + article + "semaphore" + name;
      case RESOURCE -> "a unit of " + article + "resource" + name;
      case QUEUE_FULL -> "room in " + article + "queue" + name;
      case BARRIER -> article + "barrier" + name;
      case LATCH -> article + "latch" + name;
      case CLASS_INIT -> "the initializer of " + article + "class" + name;
      case FUTURE, GROUP -> "a task";
      case JOIN -> "a thread";
      case CARRIER -> "a carrier thread";
      case NONE -> "a free worker";
      default -> "a signal";
    };
  }

  private static <R, K> K heaviest(Map<R, Long> rows, Function<R, K> key) {
    return Collections.max(sumBy(rows, key).entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  private static <R, K> Map<K, Long> sumBy(Map<R, Long> rows, Function<R, K> key) {
    Map<K, Long> sums = new HashMap<>();
    rows.forEach((row, nanos) -> sums.merge(key.apply(row), nanos, Long::sum));
    return sums;
  }
}
