package jompt.benchmarks;

import java.util.List;
import java.util.Map;
import jompt.it.harness.Jdk;

/** Takes one sample, in a JVM of its own. */
interface Experiment {
  /**
   * How to take it.
   *
   * @param flags all of the JVM's flags, the variant's included
   * @param brief whether to trade precision for time
   */
  record Setting(Jdk jdk, Variant variant, List<String> flags, boolean brief) {
    String[] flagArray() {
      return flags.toArray(String[]::new);
    }
  }

  Map<Measure, Double> run(Setting setting) throws Exception;
}
