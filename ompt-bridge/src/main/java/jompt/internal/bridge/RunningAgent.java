package jompt.internal.bridge;

import jompt.ompt.Ompt;
import org.jspecify.annotations.Nullable;

/** Where {@link Ompt#get} finds the agent. */
public final class RunningAgent {
  private static volatile @Nullable Ompt ompt;

  private RunningAgent() {}

  public static @Nullable Ompt ompt() {
    return ompt;
  }

  public static void set(@Nullable Ompt running) {
    ompt = running;
  }
}
