package jompt.internal.tools.profile.workspan;

/**
 * What keeps a region from getting faster with more cores.
 *
 * @param chainNanos the longest chain of dependent work of each run, with its tasks as they were
 * @param splittableNanos the part of that which goes if a stream splits down to single elements
 * @param unsplitNanos the work of the runs of a stream whose source did not split
 * @param lockNanos the most work under any one lock, which is serial
 * @param spinNanos the CPU time of loops that waited for other threads, which is no work
 */
public record SpanBounds(
    long chainNanos, long splittableNanos, long unsplitNanos, long lockNanos, long spinNanos) {
  /** From this share of the CPU time on, spinning shows that the tasks wait for each other. */
  public static final double MUCH_SPINNING = 0.25;

  SpanBounds minus(SpanBounds earlier) {
    return new SpanBounds(
        chainNanos - earlier.chainNanos,
        splittableNanos - earlier.splittableNanos,
        unsplitNanos - earlier.unsplitNanos,
        lockNanos - earlier.lockNanos,
        spinNanos - earlier.spinNanos);
  }
}
