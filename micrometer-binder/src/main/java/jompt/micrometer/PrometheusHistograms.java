package jompt.micrometer;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.config.NamingConvention;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import jompt.ompt.statistics.Histogram;

/** Gives a Prometheus registry whole histograms. It is registered while it has any. */
final class PrometheusHistograms implements MultiCollector {
  private static final double NANOS_PER_SECOND = 1e9;
  private static final double[] BOUNDS =
      DoubleStream.concat(
              Histogram.BOUNDS_NANOS.stream().mapToDouble(nanos -> nanos / NANOS_PER_SECOND),
              DoubleStream.of(Double.POSITIVE_INFINITY))
          .toArray();

  /**
   * The registries that a collector serves. One that is bound both alone and as part of a composite
   * has two, and repeated series would void the application's whole scrape.
   */
  private static final Set<MeterRegistry> SERVED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private final PrometheusMeterRegistry registry;
  private final Map<Supplier<Histogram>, Described> histograms = new ConcurrentHashMap<>();
  private boolean isServing;

  private record Described(String name, String help, Labels labels) {}

  PrometheusHistograms(MeterRegistry registry) {
    this.registry = (PrometheusMeterRegistry) registry;
  }

  /** Returns what removes the histogram again. */
  Runnable add(Meter.Id id, Supplier<Histogram> histogram) {
    NamingConvention convention = registry.config().namingConvention();
    List<Tag> tags = id.getConventionTags(convention);
    Described described =
        new Described(
            convention.name(id.getName(), Meter.Type.TIMER, "seconds"),
            String.valueOf(id.getDescription()),
            Labels.of(
                tags.stream().map(Tag::getKey).toList(),
                tags.stream().map(Tag::getValue).toList()));
    if (histograms.isEmpty()) {
      registry.getPrometheusRegistry().register(this);
    }
    histograms.put(histogram, described);
    return () -> {
      histograms.remove(histogram);
      if (histograms.isEmpty()) {
        registry.getPrometheusRegistry().unregister(this);
        stopServing();
      }
    };
  }

  @Override
  public MetricSnapshots collect() {
    if (!serves()) {
      return new MetricSnapshots();
    }
    // A filter that drops a tag makes series equal, and a repeated series voids a scrape.
    Map<Described, Histogram> merged = new HashMap<>();
    histograms.forEach(
        (histogram, described) -> merged.merge(described, histogram.get(), Histogram::plus));
    Map<String, HistogramSnapshot.Builder> byName = new HashMap<>();
    merged.forEach(
        (described, histogram) ->
            byName
                .computeIfAbsent(described.name(), unused -> family(described))
                .dataPoint(point(described, histogram)));
    List<MetricSnapshot> families = new ArrayList<>();
    byName.values().forEach(family -> families.add(family.build()));
    return new MetricSnapshots(families);
  }

  private synchronized boolean serves() {
    isServing = isServing || (!histograms.isEmpty() && SERVED.add(registry));
    return isServing;
  }

  private synchronized void stopServing() {
    if (isServing) {
      isServing = false;
      SERVED.remove(registry);
    }
  }

  private static HistogramSnapshot.Builder family(Described described) {
    HistogramSnapshot.Builder family =
        HistogramSnapshot.builder().name(described.name()).help(described.help());
    return described.name().endsWith("_seconds") ? family.unit(Unit.SECONDS) : family;
  }

  private static HistogramDataPointSnapshot point(Described described, Histogram histogram) {
    long[] counts = histogram.bucketCounts().stream().mapToLong(Long::longValue).toArray();
    return HistogramDataPointSnapshot.builder()
        .labels(described.labels())
        .classicHistogramBuckets(ClassicHistogramBuckets.of(BOUNDS, counts))
        .sum(histogram.sumNanos() / NANOS_PER_SECOND)
        .build();
  }
}
