package jompt.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** A ratio with its 95% interval. The bounds are NaN if there are too few pairs for one. */
record Estimate(double ratio, double low, double high) {
  /**
   * Returns the geometric mean over some cases, each of which weighs the same. The cases are fixed,
   * so only the scatter within each one widens the interval: Student's, with Welch and
   * Satterthwaite's degrees of freedom.
   *
   * @param cases for each case, the ratio that each of its pairs gave
   */
  static Estimate of(List<double[]> cases) {
    double mean = 0;
    double variance = 0;
    double varianceOfVariance = 0;
    for (double[] ratios : cases) {
      double[] logs = Arrays.stream(ratios).map(Math::log).toArray();
      double part =
          logs.length < 2
              ? Double.NaN
              : StatUtils.variance(logs) / logs.length / cases.size() / cases.size();
      mean += StatUtils.mean(logs) / cases.size();
      variance += part;
      varianceOfVariance += part * part / (logs.length - 1);
    }
    double margin =
        variance > 0
            ? new TDistribution(null, variance * variance / varianceOfVariance)
                    .inverseCumulativeProbability(0.975)
                * Math.sqrt(variance)
            : variance;
    return new Estimate(Math.exp(mean), Math.exp(mean - margin), Math.exp(mean + margin));
  }

  String interval() {
    return Double.isNaN(low)
        ? "too few pairs"
        : String.format(Locale.ROOT, "%.3f to %.3f", low, high);
  }

  String verdict() {
    return low > 1 ? "costs more" : high < 1 ? "costs less" : "not shown";
  }
}
