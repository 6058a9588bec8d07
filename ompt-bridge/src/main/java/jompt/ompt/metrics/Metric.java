package jompt.ompt.metrics;

import java.util.List;
import java.util.Map;
import jompt.internal.bridge.RunningApi;
import jompt.internal.bridge.RunningMetrics;
import jompt.ompt.statistics.Histogram;

/**
 * One metric, with all its series.
 *
 * @param name as Prometheus shows it, such as {@code jompt_tasks_submitted_total}
 * @param type how its values behave
 * @param help what it measures
 * @param series its values now
 */
public record Metric(String name, Type type, String help, List<Series> series) {
  /** How a metric's values behave. */
  public enum Type {
    /** Goes up and down. */
    GAUGE,
    /** Never falls while the agent watches. */
    COUNTER,
    /** Counts durations in buckets. */
    HISTOGRAM
  }

  /**
   * One combination of labels.
   *
   * @param labels by name
   * @param value of a gauge or a counter; for a histogram, its count
   * @param histogram empty unless the metric is one
   */
  public record Series(Map<String, String> labels, double value, Histogram histogram) {}

  /** Returns every metric now, or none if no agent watches. Do not call it from a callback. */
  public static List<Metric> readAll() {
    return RunningApi.readAll(RunningMetrics.class, Metric.class);
  }
}
