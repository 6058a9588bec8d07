package jompt.internal.tools.profile.workspan;

/**
 * How one run of a stream split its source.
 *
 * @param elements as the source estimated them; 0 if the region is no stream
 * @param poolThreads the pool's parallelism, for each of which a stream aims at four chunks
 */
record StreamSplit(long elements, long chunks, int poolThreads) {
  private static final int CHUNKS_PER_THREAD = 4;

  /** What a chunk has beyond this many times the mean may be one costly element. */
  private static final double EVEN = 1.5;

  private static final double MOST = 0.7;

  /** Returns the part of the critical path that would go if each element were a chunk. */
  long splittableNanos(Chain criticalPath, long work) {
    if (!splitAsAsked()) {
      return 0;
    }
    double even = Math.min((double) criticalPath.inChunks(), EVEN * work / chunks);
    return Math.round(even * Math.max(0, 1 - (double) chunks / elements));
  }

  /** Returns whether one chunk had most of the work because the source would not split. */
  boolean isUnsplit(Chain criticalPath, long work) {
    return elements > 1 && !splitAsAsked() && criticalPath.inChunks() >= MOST * work;
  }

  private boolean splitAsAsked() {
    return elements > 0
        && elements < Long.MAX_VALUE
        && 2 * chunks > Math.min(elements, (long) CHUNKS_PER_THREAD * poolThreads);
  }
}
