package jompt.internal.bridge;

import java.util.List;
import java.util.function.Supplier;
import jompt.ompt.metrics.Metric;
import org.jspecify.annotations.Nullable;

/** Where {@link Metric#readAll} finds the metrics tool. */
public final class RunningMetrics {
  private static volatile @Nullable Supplier<List<Metric>> source;

  private RunningMetrics() {}

  public static List<Metric> read() {
    Supplier<List<Metric>> running = source;
    return running == null ? List.of() : running.get();
  }

  public static void set(@Nullable Supplier<List<Metric>> running) {
    source = running;
  }
}
