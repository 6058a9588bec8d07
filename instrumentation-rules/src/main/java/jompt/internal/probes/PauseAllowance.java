package jompt.internal.probes;

/** The time for which the agent may stop all of the application's threads without being asked. */
public final class PauseAllowance {
  private static final long MAX_SAVED_NANOS = 12_000_000;

  /** What ordinary samples leave for a look that cannot wait, which may also run into debt. */
  private static final long RESERVE_NANOS = 4_000_000;

  private static final double USUAL_SHARE = 0.0005;

  /** A profile has been asked for, and may take a hundred times as much. */
  private static final int PROFILE_FACTOR = 100;

  private static int factor = 1;
  private static double saved = MAX_SAVED_NANOS;
  private static long lastLook = System.nanoTime();

  private PauseAllowance() {}

  /** Starts anew, for one run of the agent. */
  public static synchronized void reset(boolean isProfiling) {
    factor = isProfiling ? PROFILE_FACTOR : 1;
    saved = (double) MAX_SAVED_NANOS * factor;
  }

  public static synchronized boolean allows(boolean isUrgent) {
    long now = System.nanoTime();
    saved =
        Math.min(
            (double) MAX_SAVED_NANOS * factor, saved + (now - lastLook) * USUAL_SHARE * factor);
    lastLook = now;
    return saved > (isUrgent ? -RESERVE_NANOS : RESERVE_NANOS);
  }

  /** Charges a pause. One that took long because the agent lost its core does not end all looks. */
  public static synchronized void charge(long nanos) {
    saved = Math.max(-2.0 * RESERVE_NANOS, saved - Math.min(nanos, RESERVE_NANOS));
  }
}
