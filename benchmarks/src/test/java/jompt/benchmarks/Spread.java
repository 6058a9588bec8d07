package jompt.benchmarks;

import java.util.stream.DoubleStream;

/** The middle and the extremes of some values. All three are NaN if there are none. */
record Spread(double median, double lowest, double highest) {
  static Spread of(DoubleStream values) {
    double[] sorted = values.filter(Double::isFinite).sorted().toArray();
    int count = sorted.length;
    if (count == 0) {
      return new Spread(Double.NaN, Double.NaN, Double.NaN);
    }
    double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    return new Spread(median, sorted[0], sorted[count - 1]);
  }

  boolean exists() {
    return !Double.isNaN(median);
  }
}
