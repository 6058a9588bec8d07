package jompt.internal.tools.profile.cpu;

import java.util.ArrayDeque;

/**
 * The samples of the whole run, and those of the recent past in slices. Any thread but a callback's
 * may use it.
 */
public final class Tallies {
  private static final long SLICE_NANOS = 4_000_000_000L;
  private static final int MAX_SLICES = 8;

  private record Slice(long begin, Tally tally) {}

  private final Tally wholeRun = new Tally();
  private final ArrayDeque<Slice> slices = new ArrayDeque<>();

  synchronized void add(Tally round, long now) {
    if (slices.isEmpty() || now - slices.getLast().begin >= SLICE_NANOS) {
      slices.addLast(new Slice(now, new Tally()));
    }
    if (slices.size() > MAX_SLICES) {
      slices.removeFirst();
    }
    slices.getLast().tally.addAll(round);
    wholeRun.addAll(round);
  }

  /** Returns a copy of all. */
  public synchronized Tally wholeRun() {
    Tally copy = new Tally();
    copy.addAll(wholeRun);
    return copy;
  }

  /** Returns the sum of the slices that are mostly after a moment. */
  public synchronized Tally since(long moment) {
    Tally sum = new Tally();
    slices.stream()
        .filter(slice -> slice.begin + SLICE_NANOS / 2 - moment > 0)
        .forEach(slice -> sum.addAll(slice.tally));
    return sum;
  }

  /** Returns how many samples have lost their path or subject for want of room. */
  public synchronized long dropped() {
    return wholeRun.dropped();
  }
}
