package jompt.internal.tools.compare;

/**
 * How much a figure must grow to count. It must pass both a factor and the share.
 *
 * @param waitFactor for waits, queues and elapsed times, which vary with the machine's load
 * @param workFactor for work, which varies less
 * @param minShare the least time that the growth adds, as a share of the new run
 */
public record Thresholds(double waitFactor, double workFactor, double minShare) {
  /** Wide enough for two runs of one program on a shared machine. */
  public static final Thresholds DEFAULT = new Thresholds(2, 1.5, 0.1);

  /** Refuses numbers that would make every run worse, or none. */
  public Thresholds {
    for (double factor : new double[] {waitFactor, workFactor}) {
      if (!Double.isFinite(factor) || factor <= 1) {
        throw new IllegalArgumentException("a factor must be a number above 1, not " + factor);
      }
    }
    if (!Double.isFinite(minShare) || minShare < 0) {
      throw new IllegalArgumentException("the share must be a number from 0 up, not " + minShare);
    }
  }
}
