package jompt.benchmarks;

import java.util.List;
import java.util.Map;
import jompt.it.harness.Jdk;

/** Takes samples, each in a JVM of its own. */
interface Experiment {
  /**
   * How to take one.
   *
   * @param flags all of the JVM's flags, the variant's included
   * @param brief whether to trade precision for time
   */
  record Setting(Jdk jdk, Variant variant, List<String> flags, boolean brief) {
    String[] flagArray() {
      return flags.toArray(String[]::new);
    }
  }

  /** Takes one sample of each variant, and returns them in the same order. */
  List<Map<Measure, Double>> run(List<Setting> settings) throws Exception;

  /** An experiment that is over so soon that its JVMs can simply run one after another. */
  interface OneByOne extends Experiment {
    Map<Measure, Double> run(Setting setting);

    @Override
    default List<Map<Measure, Double>> run(List<Setting> settings) {
      return settings.stream().map(this::run).toList();
    }
  }
}
