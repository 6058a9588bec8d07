package jompt.benchmarks;

import java.util.List;

/** A way to measure a pair of JVMs. */
interface Experiment {
  /** One figure of each side, in the pair's order. It is in nanoseconds. */
  record Reading(String measure, double first, double second) {
    Reading swapped() {
      return new Reading(measure, second, first);
    }
  }

  List<Reading> measure(Pair pair) throws Exception;

  /** Returns whether a pair keeps to one core, so that other pairs can use the rest. */
  default boolean keepsToOneCore() {
    return false;
  }
}
