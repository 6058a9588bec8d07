package jompt.internal.tools.profile.workspan;

import java.util.List;

/**
 * The spread of the work of single tasks, in buckets that double in width.
 *
 * @param counts the tasks in each bucket
 * @param sums their work
 */
public record TaskSizes(long shortest, long longest, List<Long> counts, List<Long> sums) {
  static final int BUCKETS = 32;
  private static final int FIRST_BOUND_BITS = 7;

  static int bucketOf(long nanos) {
    return Math.min(BUCKETS - 1, Long.SIZE - Long.numberOfLeadingZeros(nanos >> FIRST_BOUND_BITS));
  }

  /** Returns the mean size in the bucket that holds the given quantile, or 0 with no tasks. */
  public long quantile(double fraction) {
    long total = 0;
    for (long count : counts) {
      total += count;
    }
    long seen = 0;
    for (int bucket = 0; bucket < counts.size(); bucket++) {
      seen += counts.get(bucket);
      if (counts.get(bucket) > 0 && seen >= fraction * total) {
        return sums.get(bucket) / counts.get(bucket);
      }
    }
    return 0;
  }

  /** The shortest and the longest cannot be subtracted, and stay those of the whole run. */
  TaskSizes minus(TaskSizes earlier) {
    return new TaskSizes(
        shortest,
        longest,
        Timings.minusEach(counts, earlier.counts),
        Timings.minusEach(sums, earlier.sums));
  }
}
