package jompt.internal.tools.profile.workspan;

import java.util.Arrays;

/**
 * When a region's work would be done if it had endless cores: for each slice of its span, the work
 * that falls into it. Slices double in width whenever the span outgrows them. One thread writes.
 */
final class IdealSchedule {
  private static final int MAX_SLICES = 256;
  private static final int FIRST_WIDTH_BITS = 14;
  private static final long[] NO_WORK = {};

  private long[] work = NO_WORK;
  private int widthBits = FIRST_WIDTH_BITS;

  /**
   * Spreads {@code nanos} of work evenly over the part of the span that begins at {@code start}.
   */
  void add(long start, long length, long nanos) {
    if (length <= 0 || start < 0) {
      return;
    }
    long end = start + length;
    makeRoomFor(end - 1);
    long left = nanos;
    int last = (int) ((end - 1) >> widthBits);
    for (int slice = (int) (start >> widthBits); slice < last; slice++) {
      long overlap = ((slice + 1L) << widthBits) - Math.max(start, (long) slice << widthBits);
      long part = Math.round((double) nanos / length * overlap);
      work[slice] += part;
      left -= part;
    }
    work[last] += left;
  }

  void addAll(IdealSchedule other) {
    long[] slices = other.work;
    int bits = other.widthBits;
    while (widthBits < bits) {
      widen();
    }
    for (int slice = 0; slice < slices.length; slice++) {
      if (slices[slice] != 0) {
        long start = (long) slice << bits;
        makeRoomFor(start);
        work[(int) (start >> widthBits)] += slices[slice];
      }
    }
  }

  /**
   * Returns how long the work takes if each slice's is shared among {@code cores} before the next
   * slice begins. No slice gets shorter than its part of the span.
   */
  long nanosOn(int cores, long span) {
    long total = 0;
    for (int slice = 0; slice < work.length; slice++) {
      long start = (long) slice << widthBits;
      if (start >= span) {
        break;
      }
      total += Math.max(Math.min(1L << widthBits, span - start), work[slice] / cores);
    }
    return total;
  }

  private void makeRoomFor(long position) {
    while (position >> widthBits >= MAX_SLICES) {
      widen();
    }
    int slice = (int) (position >> widthBits);
    if (slice >= work.length) {
      work = Arrays.copyOf(work, Integer.highestOneBit(slice | 1) * 2);
    }
  }

  private void widen() {
    long[] wider = new long[work.length];
    for (int slice = 0; slice < work.length; slice++) {
      wider[slice / 2] += work[slice];
    }
    work = wider;
    widthBits++;
  }
}
