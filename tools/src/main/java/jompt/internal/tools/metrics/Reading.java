package jompt.internal.tools.metrics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jompt.ompt.metrics.Metric;
import jompt.ompt.metrics.Metric.Series;
import jompt.ompt.statistics.Histogram;

/**
 * The series of one scrape. Values with the same labels add up: a repeated series voids a scrape.
 */
final class Reading {
  private final Map<Family, Map<List<String>, Series>> families = new EnumMap<>(Family.class);

  void add(Family family, double value, String... labelValues) {
    add(family, value, Histogram.EMPTY, List.of(labelValues));
  }

  void add(Family family, Histogram histogram, String... labelValues) {
    add(family, (double) histogram.count(), histogram, List.of(labelValues));
  }

  private void add(Family family, double value, Histogram histogram, List<String> labelValues) {
    families
        .computeIfAbsent(family, unused -> new LinkedHashMap<>())
        .merge(
            labelValues, new Series(labels(family, labelValues), value, histogram), Reading::sum);
  }

  List<Metric> metrics() {
    List<Metric> metrics = new ArrayList<>();
    families.forEach(
        (family, series) ->
            metrics.add(
                new Metric(
                    family.metricName(), family.type, family.help, List.copyOf(series.values()))));
    return List.copyOf(metrics);
  }

  private static Map<String, String> labels(Family family, List<String> values) {
    Map<String, String> labels = new LinkedHashMap<>();
    for (String name : family.labels()) {
      labels.put(name, values.get(labels.size()));
    }
    return Collections.unmodifiableMap(labels);
  }

  private static Series sum(Series first, Series second) {
    return new Series(
        first.labels(), first.value() + second.value(), first.histogram().plus(second.histogram()));
  }
}
