package jompt.internal.bridge;

import java.util.List;
import java.util.function.Supplier;
import jompt.ompt.findings.Finding;
import org.jspecify.annotations.Nullable;

/** Where {@link Finding#readAll} finds the running agent's findings. */
public final class RunningFindings {
  private static volatile @Nullable Supplier<List<Finding>> source;

  private RunningFindings() {}

  public static List<Finding> read() {
    Supplier<List<Finding>> running = source;
    return running == null ? List.of() : running.get();
  }

  public static void set(@Nullable Supplier<List<Finding>> running) {
    source = running;
  }
}
