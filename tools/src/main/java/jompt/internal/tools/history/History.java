package jompt.internal.tools.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import jompt.ompt.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * The recent past: a ring of intervals, each with the differences between two readings of the
 * counters and with the samples taken meanwhile. Any range is a sum of intervals.
 *
 * <p>Neighbours are merged as they age, which loses detail but no time. What falls out of the ring
 * leaves its samples and peaks in one interval before it; the counters' own totals have the rest.
 * Half of the memory is for the figures: past that, intervals are merged sooner, the old ones
 * first. The other half is for what the rows name: past that, the lightest rows give way to coarser
 * ones.
 */
@SuppressWarnings("IdentityHashMapUsage") // Equal rows are one object, which is quicker to hash.
public final class History {
  /** What the checks call the recent past. So much is kept even when ranges are off. */
  public static final long RECENT_NANOS = 15_000_000_000L;

  private static final long SECOND = 1_000_000_000L;
  private static final long FINE_NANOS = 300 * SECOND;
  private static final int MIN_INTERVALS = 8;

  /** How much coarser than usual the old intervals get before the last five minutes do. */
  private static final int OLD_GO_FIRST = 16;

  private final long reachNanos;
  private final LongSupplier memory;
  private final List<Interval> intervals = new ArrayList<>();
  private Interval expired = Interval.of(0, 0, Map.of());
  private Map<Row, Row> names = new HashMap<>();
  private Map<Row, long[]> open = new IdentityHashMap<>();
  private long nameBytes;
  private long coarsened;
  private @Nullable Statistics last;
  private Instant origin = Instant.EPOCH;

  /**
   * Creates a history.
   *
   * @param reach how far back a range can go; zero for no ranges
   * @param memory tells how many bytes it may take now
   */
  public History(Duration reach, LongSupplier memory) {
    this.reachNanos = TimeUnit.NANOSECONDS.convert(reach);
    this.memory = memory;
  }

  /** Adds a sample to the interval that is under way. */
  public synchronized void add(Row row, long... values) {
    for (long value : values) {
      if (value > 0) {
        Interval.add(open, shared(row), values);
        return;
      }
    }
  }

  /** Makes additions that belong to one sample, with no reading between them. */
  public synchronized void addTogether(Runnable additions) {
    additions.run();
  }

  /** Ends the interval that is under way with a reading of the counters. */
  public synchronized void read(Statistics now) {
    long from = last == null ? 0 : last.uptimeNanos();
    if (last != null && now.uptimeNanos() < from) {
      return;
    }
    // A reading reaches here a little late, by a varying amount. Only a step of the clock is
    // followed.
    Instant implied = Instant.now().minusNanos(now.uptimeNanos());
    if (implied.isBefore(origin) || implied.isAfter(origin.plusSeconds(2))) {
      origin = implied;
    }
    Counters.flatten(last == null ? now : now.minus(last), this::add);
    Interval next = Interval.of(from, now.uptimeNanos(), open);
    intervals.add(next);
    open = new IdentityHashMap<>();
    last = now;
    expire(now.uptimeNanos());
    long half = memory.getAsLong() / 2;
    merge(now.uptimeNanos(), half);
    if (nameBytes > half) {
      shedNames(half * 2 / 3);
    }
  }

  /** Returns the last reading, unless there has been none. */
  public synchronized Optional<Statistics> lastReading() {
    return Optional.ofNullable(last);
  }

  /** Returns the instant at which the agent's uptime was 0, by the clock as it is now. */
  public synchronized Instant origin() {
    return origin;
  }

  /** Returns whether ranges can be asked for. */
  public boolean hasRanges() {
    return reachNanos > 0;
  }

  /** Returns the whole run up to the last reading. */
  public synchronized Excerpt whole() {
    List<Interval> all = new ArrayList<>(intervals);
    all.add(0, expired);
    return new Excerpt(all, last, last);
  }

  /** Returns all that a range can reach. */
  public synchronized Excerpt kept() {
    return between(end() - reachNanos, end());
  }

  /** Returns the last so many nanoseconds, or as many as are kept. */
  public synchronized Excerpt latest(long nanos) {
    return between(end() - nanos, end());
  }

  /** Returns the intervals that lie mostly between two uptimes, or else the one that is nearest. */
  public synchronized Excerpt between(long from, long to) {
    int first = 0;
    while (first < intervals.size() - 1 && intervals.get(first).to() <= from) {
      first++;
    }
    int end = first + 1;
    while (end < intervals.size() && (middleOf(end) <= to)) {
      end++;
    }
    if (end - first > 1 && middleOf(first) < from) {
      first++;
    }
    return new Excerpt(intervals.subList(first, end), end == intervals.size() ? last : null, null);
  }

  /** Returns about how much heap it takes. */
  public synchronized long bytes() {
    return nameBytes + figureBytes();
  }

  /** Returns how many rows have given way to coarser ones. */
  public synchronized long coarsened() {
    return coarsened;
  }

  /** Returns the uptime of the last reading. */
  public synchronized long end() {
    return last == null ? 0 : last.uptimeNanos();
  }

  private long middleOf(int index) {
    return intervals.get(index).from() + intervals.get(index).nanos() / 2;
  }

  private long figureBytes() {
    long bytes = expired.bytes();
    for (Interval interval : intervals) {
      bytes += interval.bytes();
    }
    return bytes;
  }

  private Row shared(Row row) {
    Row known = names.putIfAbsent(row, row);
    nameBytes += known == null ? row.bytes() : 0;
    return known == null ? row : known;
  }

  private void expire(long now) {
    while (now - intervals.get(0).to() > Math.max(reachNanos, 2 * RECENT_NANOS)) {
      expired = expired.plus(intervals.remove(0).map(row -> outlivesTheRing(row) ? row : null));
    }
  }

  private static boolean outlivesTheRing(Row row) {
    return row.isPeak()
        || row instanceof Row.Sampled
        || row instanceof Row.Traced
        || row instanceof Row.HopTime
        || row instanceof Row.TracedTime;
  }

  private void merge(long now, long allowedBytes) {
    while (intervals.size() > 1) {
      boolean isFull = intervals.size() > MIN_INTERVALS && figureBytes() > allowedBytes;
      int best = 0;
      double least = Double.MAX_VALUE;
      for (int i = 0; i + 1 < intervals.size(); i++) {
        long age = now - intervals.get(i + 1).to();
        double length =
            (double) (intervals.get(i + 1).to() - intervals.get(i).from()) / resolutionAt(age);
        length /= isFull && age > FINE_NANOS ? OLD_GO_FIRST : 1;
        if (length < least) {
          least = length;
          best = i;
        }
      }
      if (least > 1 && !isFull) {
        return;
      }
      intervals.set(best, intervals.get(best).plus(intervals.remove(best + 1)));
    }
  }

  /** Returns how long an interval of some age may be. */
  private static long resolutionAt(long age) {
    if (age <= RECENT_NANOS) {
      return SECOND / 10;
    }
    return age <= FINE_NANOS ? SECOND + SECOND / 10 : age / 60;
  }

  /**
   * Forgets the rows that no interval has any more, and then coarsens the lightest until the rest
   * fit.
   */
  private void shedNames(long allowedBytes) {
    while (true) {
      List<Interval> all = new ArrayList<>(intervals);
      all.add(expired);
      Map<Row, long[]> weights = Interval.sum(all);
      names = new HashMap<>();
      nameBytes = 0;
      weights.keySet().forEach(this::shared);
      if (nameBytes <= allowedBytes) {
        return;
      }
      // What is happening now has had no time to gain weight, and is what people will ask about.
      Set<Row> recent =
          Interval.sum(
                  intervals.stream().filter(each -> end() - each.to() <= RECENT_NANOS).toList())
              .keySet();
      List<Row> candidates =
          weights.keySet().stream()
              .filter(row -> !row.coarser().equals(row))
              .sorted(
                  Comparator.<Row, Boolean>comparing(recent::contains)
                      .thenComparingLong(row -> Arrays.stream(weights.get(row)).max().orElse(0)))
              .toList();
      if (candidates.isEmpty()) {
        forgetTheOldest();
        if (intervals.size() <= MIN_INTERVALS) {
          return;
        }
        continue;
      }
      Map<Row, Row> replacements = new IdentityHashMap<>();
      for (Row row : candidates.subList(0, (candidates.size() + 2) / 3)) {
        replacements.put(row, shared(row.coarser()));
      }
      coarsened += replacements.size();
      intervals.replaceAll(interval -> interval.map(row -> replacements.getOrDefault(row, row)));
      expired = expired.map(row -> replacements.getOrDefault(row, row));
    }
  }

  /** The last resort, when names that cannot be coarsened keep coming: the ring gets shorter. */
  private void forgetTheOldest() {
    intervals
        .subList(
            0, Math.max(0, Math.min(intervals.size() - MIN_INTERVALS, intervals.size() / 4 + 1)))
        .clear();
    coarsened += expired.rows().length;
    expired = Interval.of(0, intervals.get(0).from(), Map.of());
  }
}
