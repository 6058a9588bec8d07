package jompt.internal.tools.findings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.ompt.findings.Finding;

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

  /** Adds up what several have given up. */
  static Map<String, Long> droppedBy(List<FindingSource> sources) {
    Map<String, Long> dropped = new HashMap<>();
    for (FindingSource source : sources) {
      source.dropped().forEach((what, count) -> dropped.merge(what, count, Long::sum));
    }
    return dropped;
  }
}
