package jompt.internal.tools.findings;

import java.util.List;
import java.util.Map;

/** A tool that makes diagnoses. */
@FunctionalInterface
public interface FindingSource {
  /**
   * Returns every finding of the run, the cleared ones too. Any thread may call it, also after the
   * tool has finished, but not from a callback.
   */
  List<Finding> findings();

  /** Returns what the tool has given up to stay within bounds, by kind. */
  default Map<String, Long> dropped() {
    return Map.of();
  }
}
