package jompt.internal.tools.findings;

import java.util.List;

/** A tool that makes diagnoses. */
@FunctionalInterface
public interface FindingSource {
  /**
   * Returns every finding of the run, the cleared ones too. Any thread may call it, also after the
   * tool has finished, but not from a callback.
   */
  List<Finding> findings();
}
