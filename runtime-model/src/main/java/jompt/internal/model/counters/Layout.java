package jompt.internal.model.counters;

import java.util.ArrayList;
import java.util.List;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Histogram;

/** Where each figure lies in a {@link Cell}. A histogram is its sum, followed by its buckets. */
@SuppressWarnings("EnumOrdinal") // Cells are arrays, and never leave the process.
public final class Layout {
  private static final long[] BOUNDS = new long[Histogram.BOUNDS_NANOS.size()];

  static {
    for (int i = 0; i < BOUNDS.length; i++) {
      BOUNDS[i] = Histogram.BOUNDS_NANOS.get(i);
    }
  }

  /** Spelled out so that the compiler folds the offsets below; a test keeps it in step. */
  static final int HISTOGRAM_SIZE = 17;

  static final int FIRST_BUCKET = 1;

  // A group.
  public static final int SUBMITTED = 0;
  public static final int STEALS = 1;
  private static final int STATES = 2;
  static final int GROUP_SIZE = STATES + ThreadState.values().length;

  // Tasks.
  public static final int COMPLETED = 0;
  public static final int FAILED = 1;
  public static final int CANCELLED = 2;
  public static final int REJECTED = 3;
  public static final int QUEUE_TIME = 4;
  public static final int RUN_TIME = QUEUE_TIME + HISTOGRAM_SIZE;
  static final int TASKS_SIZE = RUN_TIME + HISTOGRAM_SIZE;

  // A region, a lock or a barrier.
  public static final int PHASES = 0;
  public static final int TIME = 1;
  static final int TIMED_SIZE = TIME + HISTOGRAM_SIZE;

  // A share of some waiting.
  public static final int NANOS = 0;

  private Layout() {}

  /** Returns where a group keeps the time spent in a state. */
  public static int timeIn(ThreadState state) {
    return STATES + state.ordinal();
  }

  /** Returns a duration's bucket, counted from the histogram's start. */
  static int bucketOf(long nanos) {
    int bucket = 0;
    while (bucket < BOUNDS.length && nanos > BOUNDS[bucket]) {
      bucket++;
    }
    return FIRST_BUCKET + bucket;
  }

  /** Reads the histogram that starts at {@code start}. */
  public static Histogram histogram(long[] counts, int start) {
    List<Long> buckets = new ArrayList<>();
    for (int i = FIRST_BUCKET; i < HISTOGRAM_SIZE; i++) {
      buckets.add(counts[start + i]);
    }
    return new Histogram(List.copyOf(buckets), counts[start]);
  }
}
