package jompt.internal.model.counters;

import jdk.internal.vm.annotation.DontInline;

/**
 * One thread's counters for one series. Only that thread writes them.
 *
 * <p>Every event adds exactly one to one bucket of its histogram. An event that was not timed goes
 * into the bucket of the last short one that was, and adds its coarse time to the sum.
 */
public final class Cell {
  public final Series series;
  public final long[] counts;

  private int lastQueueBucket = Layout.FIRST_BUCKET;
  private int lastBucket = Layout.FIRST_BUCKET;
  private int lastTimedQueueBucket = Layout.FIRST_BUCKET;
  private long lastQueueNanos;
  private boolean hasSample;

  Cell(Series series) {
    this.series = series;
    this.counts = new long[series.kind.size];
  }

  /** Returns whether any event has been timed, so that untimed ones have a bucket to go to. */
  public boolean hasSample() {
    return hasSample;
  }

  /** Files a measured duration. */
  @DontInline
  public void addTimed(int histogram, long nanos) {
    int bucket = Layout.bucketOf(nanos);
    if (histogram == Layout.QUEUE_TIME) {
      noteQueueTime(nanos);
      if (nanos < Clock.LONG_NANOS) {
        lastQueueBucket = bucket;
      }
    } else {
      hasSample = true;
      if (nanos < Clock.LONG_NANOS) {
        lastBucket = bucket;
      }
    }
    add(histogram, bucket, nanos);
  }

  /** Files an event of which only the coarse duration is known. */
  public void addCoarse(int histogram, long coarseNanos) {
    if (coarseNanos >= Clock.LONG_NANOS) {
      add(histogram, Layout.bucketOf(coarseNanos), coarseNanos);
    } else {
      counts[usualBucket(histogram)]++;
      counts[histogram] += coarseNanos;
    }
  }

  /**
   * Adds ticks that happened to fall into a short event. They count in the sum, but tell no length.
   */
  public void addChance(int histogram, long nanos) {
    counts[histogram] += nanos;
  }

  /** Counts an event whose time has been added to the sum already. */
  public void addLength(int histogram, long nanos) {
    add(histogram, Layout.bucketOf(nanos), 0);
  }

  /** Files an event that took no time. */
  public void addInstant(int histogram) {
    counts[histogram + Layout.FIRST_BUCKET]++;
  }

  /** Returns where to count an event that was not timed and is within one tick. */
  public int usualBucket(int histogram) {
    return histogram + (histogram == Layout.QUEUE_TIME ? lastQueueBucket : lastBucket);
  }

  /** Sets what {@link #addQueueTimeLikeLast} files. */
  public void noteQueueTime(long nanos) {
    lastQueueNanos = nanos;
    lastTimedQueueBucket = Layout.bucketOf(nanos);
  }

  /** Files a queue time of which nothing is known. In a FIFO queue it is close to the last one. */
  public void addQueueTimeLikeLast() {
    add(Layout.QUEUE_TIME, lastTimedQueueBucket, lastQueueNanos);
  }

  private void add(int histogram, int bucket, long nanos) {
    counts[histogram + bucket]++;
    counts[histogram] += nanos;
  }
}
