package jompt.internal.model.threads;

import org.jspecify.annotations.Nullable;

/** Where hooks find the model of the current run. */
@SuppressWarnings("StaticAssignmentOfThrowable") // The agent's thread takes it within a tick.
public final class Running {
  // Woven code notes a hook that threw here, with no call, since the stack may be full.
  public static volatile @Nullable Throwable lastFault;
  public static long faults;

  /** The number of the current run, or 0. Woven code reads it. */
  public static int run;

  private static volatile @Nullable Model model;

  private Running() {}

  public static @Nullable Model model() {
    return model;
  }

  public static void set(@Nullable Model running) {
    run = running == null ? 0 : running.run;
    model = running;
  }

  /** Returns the latest fault, once. */
  public static @Nullable Throwable takeFault() {
    Throwable fault = lastFault;
    if (fault != null) {
      lastFault = null;
    }
    return fault;
  }

  /** Notes a fault as woven code does. */
  public static void hookFailed(Throwable fault) {
    lastFault = fault;
    faults++;
  }
}
