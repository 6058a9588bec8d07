package jompt.ompt.statistics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Durations in fixed buckets. The count is exact even where the durations are sampled.
 *
 * @param bucketCounts for each of {@link #BOUNDS_NANOS}, the durations up to it and above the one
 *     before; then those above the last
 * @param sumNanos the sum of all durations
 */
public record Histogram(List<Long> bucketCounts, long sumNanos) {
  /** The buckets' inclusive upper bounds, from 1 microsecond to 1 minute. */
  public static final List<Long> BOUNDS_NANOS =
      List.of(
          1_000L,
          10_000L,
          100_000L,
          500_000L,
          1_000_000L,
          5_000_000L,
          10_000_000L,
          50_000_000L,
          100_000_000L,
          250_000_000L,
          500_000_000L,
          1_000_000_000L,
          5_000_000_000L,
          10_000_000_000L,
          60_000_000_000L);

  /** Holds no duration. */
  public static final Histogram EMPTY =
      new Histogram(Collections.nCopies(BOUNDS_NANOS.size() + 1, 0L), 0);

  /** Returns how many durations there are. */
  public long count() {
    long count = 0;
    for (long bucket : bucketCounts) {
      count += bucket;
    }
    return count;
  }

  /** Returns the durations of both histograms. */
  public Histogram plus(Histogram other) {
    List<Long> sums = new ArrayList<>();
    for (int i = 0; i < bucketCounts.size(); i++) {
      sums.add(bucketCounts.get(i) + other.bucketCounts.get(i));
    }
    return new Histogram(List.copyOf(sums), sumNanos + other.sumNanos);
  }

  /** Returns the durations that have been added since an earlier reading. */
  public Histogram minus(Histogram earlier) {
    List<Long> differences = new ArrayList<>();
    for (int i = 0; i < bucketCounts.size(); i++) {
      differences.add(Shares.minus(bucketCounts.get(i), earlier.bucketCounts.get(i)));
    }
    return new Histogram(List.copyOf(differences), Shares.minus(sumNanos, earlier.sumNanos));
  }
}
