package jompt.internal.tools.history;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.ResourceStatistics;
import jompt.ompt.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * All that the history knows of one stretch of time. It does not change, and is summed when first
 * read.
 */
public final class Excerpt {
  /** How full a pool got, and its highest limits, at any reading. */
  public record PoolPeaks(
      long threads, long busy, long queued, OptionalLong maxSize, OptionalLong queueCapacity) {}

  /** How full a resource got, at any reading. {@code inUse} is empty if that is not known. */
  public record ResourcePeaks(long waiting, OptionalLong inUse) {}

  private final List<Interval> intervals;
  private final @Nullable Statistics last;
  private @Nullable Statistics statistics;
  private @Nullable Map<Row, long[]> rows;

  /**
   * Takes the reading at the end if that is the present, and the statistics if they need no
   * summing.
   */
  Excerpt(List<Interval> intervals, @Nullable Statistics last, @Nullable Statistics statistics) {
    this.intervals = List.copyOf(intervals);
    this.last = last;
    this.statistics = statistics;
  }

  /** Returns its start, as the agent's uptime in nanoseconds. */
  public long from() {
    return intervals.get(0).from();
  }

  /** Returns its end. */
  public long to() {
    return intervals.get(intervals.size() - 1).to();
  }

  /** Returns its length. */
  public long nanos() {
    return to() - from();
  }

  /** Returns whether it ends at the present. If not, the gauges in its statistics say nothing. */
  public boolean endsNow() {
    return last != null;
  }

  /** Returns what was counted in it. Their uptime is its length. */
  public Statistics statistics() {
    if (statistics == null) {
      statistics = Counters.inflate(nanos(), rows(), last);
    }
    return statistics;
  }

  /** Returns the rows of one type, each with its first figure, which is a time. */
  public <T extends Row> Map<T, Long> nanosOf(Class<T> type) {
    Map<T, Long> nanos = new HashMap<>();
    rows()
        .forEach(
            (row, values) -> {
              if (type.isInstance(row)) {
                nanos.put(type.cast(row), values[0]);
              }
            });
    return nanos;
  }

  /** Returns on how many samples a row of stacks or of traced waits rests. */
  public long samplesOf(Row row) {
    long[] values = rows().get(row);
    return values == null ? 0 : values[1];
  }

  /** Returns each pool's time in each state, which costs less than all the statistics. */
  public Map<Row.PoolTime, Map<ThreadState, Long>> stateNanos() {
    Map<Row.PoolTime, Map<ThreadState, Long>> byPool = new HashMap<>();
    Interval.sum(intervals)
        .forEach(
            (row, values) -> {
              if (row instanceof Row.PoolTime pool) {
                byPool.put(pool, Counters.stateNanos(values));
              }
            });
    return byPool;
  }

  /** Returns how full a pool got, unless no reading met a thread of it. */
  public Optional<PoolPeaks> peaksOf(PoolStatistics pool) {
    return Optional.ofNullable(rows().get(new Row.PoolPeak(pool.identity(), pool.isPool())))
        .map(
            values ->
                new PoolPeaks(
                    values[0],
                    values[1],
                    values[2],
                    Counters.limit(values[3]),
                    Counters.limit(values[4])));
  }

  /** Returns how full a resource got. */
  public ResourcePeaks peaksOf(ResourceStatistics resource) {
    long[] values =
        rows()
            .getOrDefault(
                new Row.WaitPeak(
                    new Row.WaitsFor(Row.Shape.RESOURCE, resource.identity(), resource.kind())),
                new long[3]);
    return new ResourcePeaks(values[0], Counters.limit(values[1]));
  }

  /** Cuts it into at most so many steps, which are shorter where the history is finer. */
  public Stream<Excerpt> steps(int most) {
    int each = (intervals.size() + most - 1) / most;
    return IntStream.iterate(0, first -> first < intervals.size(), first -> first + each)
        .mapToObj(
            first ->
                new Excerpt(
                    intervals.subList(first, Math.min(intervals.size(), first + each)),
                    null,
                    null));
  }

  private Map<Row, long[]> rows() {
    if (rows == null) {
      rows = new HashMap<>(Interval.sum(intervals));
    }
    return rows;
  }
}
