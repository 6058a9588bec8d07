package jompt.micrometer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.noop.NoopMeter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import jompt.ompt.metrics.Metric;
import jompt.ompt.metrics.Metric.Series;

/** Keeps one registry's meters in step with the metrics. Not thread-safe, but its meters are. */
final class Mirror {
  private static final String PROMETHEUS_REGISTRY =
      "io.micrometer.prometheusmetrics.PrometheusMeterRegistry";

  private static final Pattern SUFFIX = Pattern.compile("_(total|seconds)$");

  private final MeterRegistry registry;
  private final Map<MeterRegistry, PrometheusHistograms> collectors = new HashMap<>();

  /** Micrometer holds what a meter reads only weakly, so this map must hold it. */
  private final Map<Key, Shown> shown = new HashMap<>();

  private Set<MeterRegistry> parts = Set.of();

  private record Key(String metric, Map<String, String> labels) {}

  private static final class Shown {
    final List<Runnable> removals = new ArrayList<>();
    volatile Series latest;

    Shown(Series first) {
      latest = first;
    }

    void removeLater(MeterRegistry from, Meter meter) {
      removals.add(() -> from.remove(meter));
    }
  }

  Mirror(MeterRegistry registry) {
    this.registry = registry;
  }

  MeterRegistry registry() {
    return registry;
  }

  void show(List<Metric> metrics) {
    Set<MeterRegistry> partsNow = partsOf(registry);
    if (!partsNow.equals(parts)) {
      remove(Set.copyOf(shown.keySet()));
      collectors.clear();
      parts = partsNow;
    }
    Set<Key> gone = new HashSet<>(shown.keySet());
    for (Metric metric : metrics) {
      for (Series series : metric.series()) {
        Key key = new Key(metric.name(), series.labels());
        gone.remove(key);
        shown.computeIfAbsent(key, unused -> register(metric, series)).latest = series;
      }
    }
    remove(gone);
  }

  private void remove(Set<Key> keys) {
    for (Key key : keys) {
      Shown removed = shown.remove(key);
      if (removed != null) {
        removed.removals.forEach(Runnable::run);
      }
    }
  }

  private Shown register(Metric metric, Series series) {
    Shown source = new Shown(series);
    String name = SUFFIX.matcher(metric.name()).replaceFirst("").replace('_', '.');
    String unit = metric.name().contains("_seconds") ? "seconds" : null;
    Tags tags =
        Tags.of(
            series.labels().entrySet().stream()
                .map(label -> Tag.of(label.getKey(), label.getValue()))
                .toList());
    switch (metric.type()) {
      case GAUGE ->
          source.removeLater(
              registry,
              Gauge.builder(name, source, now -> now.latest.value())
                  .description(metric.help())
                  .tags(tags)
                  .register(registry));
      case COUNTER ->
          source.removeLater(
              registry,
              FunctionCounter.builder(name, source, now -> now.latest.value())
                  .description(metric.help())
                  .baseUnit(unit)
                  .tags(tags)
                  .register(registry));
      case HISTOGRAM ->
          registerHistogram(
              new Meter.Id(name, tags, unit, metric.help(), Meter.Type.TIMER), source);
    }
    return source;
  }

  /** No meter takes buckets that are already counted, so only Prometheus gets them. */
  private void registerHistogram(Meter.Id id, Shown source) {
    if (parts.stream().noneMatch(Mirror::isPrometheus)) {
      registerTimer(registry, id, source);
      return;
    }
    Optional<Meter.Id> forParts =
        registry instanceof CompositeMeterRegistry ? filtered(registry, id) : Optional.of(id);
    if (forParts.isEmpty()) {
      return;
    }
    for (MeterRegistry part : parts) {
      if (isPrometheus(part)) {
        PrometheusHistograms collector =
            collectors.computeIfAbsent(part, PrometheusHistograms::new);
        filtered(part, forParts.get())
            .ifPresent(
                accepted ->
                    source.removals.add(collector.add(accepted, () -> source.latest.histogram())));
      } else {
        registerTimer(part, forParts.get(), source);
      }
    }
  }

  private static void registerTimer(MeterRegistry into, Meter.Id id, Shown source) {
    source.removeLater(
        into,
        FunctionTimer.builder(
                id.getName(),
                source,
                now -> now.latest.histogram().count(),
                now -> (double) now.latest.histogram().sumNanos(),
                NANOSECONDS)
            .description(id.getDescription())
            .tags(id.getTags())
            .register(into));
  }

  /**
   * Applies a registry's filters, such as its common tags. Micrometer does that only for a meter,
   * so one with no values is registered for a moment.
   */
  private static Optional<Meter.Id> filtered(MeterRegistry by, Meter.Id id) {
    Meter probe =
        Meter.builder(id.getName(), Meter.Type.OTHER, List.of())
            .description(id.getDescription())
            .tags(id.getTags())
            .register(by);
    by.remove(probe);
    return probe instanceof NoopMeter ? Optional.empty() : Optional.of(probe.getId());
  }

  /** Returns the registries that a composite writes to, or else the registry itself. */
  private static Set<MeterRegistry> partsOf(MeterRegistry registry) {
    Set<MeterRegistry> parts = new HashSet<>();
    if (registry instanceof CompositeMeterRegistry composite) {
      composite.getRegistries().forEach(part -> parts.addAll(partsOf(part)));
    } else {
      parts.add(registry);
    }
    return parts;
  }

  /** Asks by name, since the application may not have that class. */
  private static boolean isPrometheus(MeterRegistry registry) {
    for (Class<?> type = registry.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals(PROMETHEUS_REGISTRY)) {
        return true;
      }
    }
    return false;
  }
}
