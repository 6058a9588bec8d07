package jompt.internal.tools.metrics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import jompt.ompt.metrics.Metric;
import jompt.ompt.metrics.Metric.Series;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.Identity;

/**
 * The series of one scrape. Values with the same labels add up: a repeated series voids a scrape.
 */
final class Reading {
  private final Map<SeriesKey, Amount> series = new LinkedHashMap<>();

  record SeriesKey(Family family, List<String> labelValues) {}

  /** For a histogram, the number is its count. */
  record Amount(double number, Histogram histogram) {
    Amount plus(Amount other) {
      return new Amount(number + other.number, histogram.plus(other.histogram));
    }

    Amount minus(Amount earlier) {
      return new Amount(number - earlier.number, histogram.minus(earlier.histogram));
    }
  }

  /** Adds the series that share their first labels. */
  final class Labelled {
    private final List<String> first;

    private Labelled(List<String> first) {
      this.first = first;
    }

    Labelled and(String labelValue) {
      List<String> longer = new ArrayList<>(first);
      longer.add(labelValue);
      return new Labelled(List.copyOf(longer));
    }

    Labelled add(Family family, double value) {
      put(new SeriesKey(family, first), new Amount(value, Histogram.EMPTY));
      return this;
    }

    Labelled add(Family family, Histogram histogram) {
      put(new SeriesKey(family, first), new Amount((double) histogram.count(), histogram));
      return this;
    }

    Labelled addIfKnown(Family family, OptionalLong value) {
      return value.isPresent() ? add(family, (double) value.getAsLong()) : this;
    }
  }

  Labelled of(Identity identity) {
    return new Labelled(List.of(identity.label(), identity.name()));
  }

  Labelled of(String labelValue) {
    return new Labelled(List.of(labelValue));
  }

  void put(SeriesKey key, Amount amount) {
    series.merge(key, amount, Amount::plus);
  }

  /** Returns them in the order in which they were added. */
  Map<SeriesKey, Amount> series() {
    return series;
  }

  List<Metric> metrics() {
    Map<Family, List<Series>> families = new EnumMap<>(Family.class);
    series.forEach(
        (key, amount) ->
            families
                .computeIfAbsent(key.family(), unused -> new ArrayList<>())
                .add(new Series(labels(key), amount.number(), amount.histogram())));
    List<Metric> metrics = new ArrayList<>();
    families.forEach(
        (family, all) ->
            metrics.add(
                new Metric(family.metricName(), family.type, family.help, List.copyOf(all))));
    return List.copyOf(metrics);
  }

  private static Map<String, String> labels(SeriesKey key) {
    Map<String, String> labels = new LinkedHashMap<>();
    for (String name : key.family().labels()) {
      labels.put(name, key.labelValues().get(labels.size()));
    }
    return Collections.unmodifiableMap(labels);
  }
}
