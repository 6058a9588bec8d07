package jompt.internal.tools.bottleneck;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import jompt.internal.tools.history.Excerpt;
import jompt.internal.tools.history.FrameTable;
import jompt.internal.tools.history.Row;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.LockStatistics;

/**
 * Completes the traced waits whose end has no stack: because none could be afforded, because the
 * thread had moved on, or because a lock was changing hands. Their waiting is shared as the best
 * other evidence is.
 */
final class MissingStacks {
  private static final Site NOT_MET = Site.ofClass("code that no sample met");

  /** A lock that is held for less has a new holder by the time that a stack is read. */
  private static final long BRIEF_NANOS = 2_000_000;

  private final Excerpt excerpt;
  private final Map<Row.Blame, Long> blame;
  private final Map<Row.Traced, Long> known = new HashMap<>();

  private MissingStacks(Excerpt excerpt) {
    this.excerpt = excerpt;
    blame = excerpt.nanosOf(Row.Blame.class);
    blame.keySet().removeIf(row -> !row.isHolder());
  }

  /** Returns the same waiting in rows that all have frames, but for {@code NOWHERE}. */
  static Map<Row.Traced, Long> complete(Map<Row.Traced, Long> traced, Excerpt excerpt) {
    MissingStacks evidence = new MissingStacks(excerpt);
    traced.forEach(
        (row, nanos) -> {
          if (row.equals(Row.Traced.NOWHERE)
              || (!row.frames().isEmpty() && !evidence.cameTooLate(row))) {
            evidence.known.put(row, nanos);
          }
        });
    List<Row.Traced> missing =
        traced.keySet().stream().filter(row -> !evidence.known.containsKey(row)).toList();
    // What blame tells of a lock's holder is evidence in turn for waits that end at the same
    // threads.
    for (boolean hasObject : new boolean[] {true, false}) {
      Map<Row.Traced, Long> shared = new HashMap<>();
      for (Row.Traced row : missing) {
        if (objectOf(row).isEmpty() != hasObject) {
          Map<Row.Traced, Long> likely = evidence.like(row);
          double each =
              (double) traced.getOrDefault(row, 0L)
                  / likely.values().stream().mapToLong(Long::longValue).sum();
          likely.forEach(
              (other, weight) ->
                  shared.merge(other, Math.max(1, Math.round(each * weight)), Long::sum));
        }
      }
      shared.forEach((row, nanos) -> evidence.known.merge(row, nanos, Long::sum));
    }
    return evidence.known;
  }

  private boolean cameTooLate(Row.Traced row) {
    if (!row.state().isWork()) {
      return false;
    }
    Set<Site> holders = new HashSet<>();
    for (LockStatistics lock : excerpt.statistics().locks()) {
      if (lock.name().equals(objectOf(row))
          && (lock.isMonitor()
              || lock.waitTime().sumNanos() < BRIEF_NANOS * lock.waitTime().count())) {
        lock.holders().forEach(holder -> holders.add(FrameTable.methodOf(holder.frames().get(0))));
      }
    }
    return !holders.isEmpty()
        && row.frames().stream().map(FrameTable::methodOf).noneMatch(holders::contains);
  }

  private Map<Row.Traced, Long> like(Row.Traced row) {
    boolean hasEnd = row.state() != ThreadState.UNDEFINED;
    String object = objectOf(row);
    Map<Row.Traced, Long> likely = new HashMap<>();
    borrow(
        row,
        other ->
            !object.isEmpty()
                && objectOf(other).equals(object)
                && (!hasEnd || isSameEnd(row, other)),
        likely);
    if (likely.isEmpty()) {
      blame.forEach(
          (holder, nanos) -> {
            if (holder.subject().identity().label().equals(object)) {
              likely.merge(withFrames(row, holder.frames()), nanos, Long::sum);
            }
          });
    }
    if (likely.isEmpty()) {
      borrow(row, other -> isSameEnd(row, other), likely);
    }
    if (likely.isEmpty()) {
      excerpt
          .nanosOf(Row.Sampled.class)
          .forEach(
              (stack, nanos) -> {
                if (!stack.frames().isEmpty()
                    && stack.group().equals(row.end())
                    && stack.state() == row.state()) {
                  likely.merge(withFrames(row, stack.frames()), nanos, Long::sum);
                }
              });
    }
    return likely.isEmpty()
        ? Map.of(hasEnd ? withFrames(row, List.of(NOT_MET)) : Row.Traced.NOWHERE, 1L)
        : likely;
  }

  private void borrow(Row.Traced row, Predicate<Row.Traced> isAlike, Map<Row.Traced, Long> likely) {
    known.forEach(
        (other, nanos) -> {
          if (!other.frames().isEmpty()
              && !other.frames().contains(NOT_MET)
              && isAlike.test(other)) {
            likely.merge(
                new Row.Traced(
                    row.hops(), other.end(), other.state(), other.address(), other.frames()),
                nanos,
                Long::sum);
          }
        });
  }

  private static boolean isSameEnd(Row.Traced one, Row.Traced other) {
    return one.end().equals(other.end()) && one.state() == other.state();
  }

  private static String objectOf(Row.Traced row) {
    return row.hops().get(row.hops().size() - 1).object();
  }

  private static Row.Traced withFrames(Row.Traced row, List<Site> frames) {
    return new Row.Traced(row.hops(), row.end(), row.state(), row.address(), frames);
  }
}
