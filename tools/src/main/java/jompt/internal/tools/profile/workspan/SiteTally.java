package jompt.internal.tools.profile.workspan;

import org.jspecify.annotations.Nullable;

/** What one thread has done for one task site in one run of a region. That thread writes it. */
final class SiteTally {
  long workWatch;
  long tasks;

  /** The idleness that this thread has charged to the site, whoever ran its tasks. */
  long idleNanos;

  private long shortest = Long.MAX_VALUE;
  private long longest = -1;

  /** Counts, then sums. A virtual thread runs one task, so that one needs no array. */
  private long @Nullable [] sizes;

  void recordSize(long nanos) {
    long[] buckets = sizes;
    if (buckets == null && longest >= 0) {
      buckets = new long[2 * TaskSizes.BUCKETS];
      count(buckets, longest);
      sizes = buckets;
    }
    if (buckets != null) {
      count(buckets, nanos);
    }
    shortest = Math.min(shortest, nanos);
    longest = Math.max(longest, nanos);
  }

  void addSizesTo(TaskSiteTotals totals) {
    long[] buckets = sizes;
    if (longest < 0) {
      return;
    }
    if (buckets == null) {
      totals.addSize(longest);
      return;
    }
    totals.widenSizeRange(Math.min(shortest, longest), longest);
    for (int bucket = 0; bucket < TaskSizes.BUCKETS; bucket++) {
      if (buckets[bucket] > 0) {
        totals.addSizes(bucket, buckets[bucket], buckets[TaskSizes.BUCKETS + bucket]);
      }
    }
  }

  private static void count(long[] buckets, long nanos) {
    int bucket = TaskSizes.bucketOf(nanos);
    buckets[bucket]++;
    buckets[TaskSizes.BUCKETS + bucket] += nanos;
  }
}
