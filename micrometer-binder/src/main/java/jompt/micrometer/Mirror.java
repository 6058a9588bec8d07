package jompt.micrometer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.ompt.metrics.Metric;
import jompt.ompt.metrics.Metric.Series;
import jompt.ompt.statistics.Histogram;

/** Keeps one registry's meters in step with the metrics. Not thread-safe, but its meters are. */
final class Mirror {
  private final MeterRegistry registry;

  /** Micrometer holds what a meter reads only weakly, so this map must hold it. */
  private final Map<Key, Shown> shown = new HashMap<>();

  private record Key(String metric, Map<String, String> labels) {}

  private static final class Shown {
    final List<Meter> meters = new ArrayList<>();
    volatile Series latest;

    Shown(Series first) {
      latest = first;
    }
  }

  Mirror(MeterRegistry registry) {
    this.registry = registry;
  }

  void show(List<Metric> metrics) {
    Set<Key> gone = new HashSet<>(shown.keySet());
    for (Metric metric : metrics) {
      for (Series series : metric.series()) {
        Key key = new Key(metric.name(), series.labels());
        gone.remove(key);
        shown.computeIfAbsent(key, unused -> register(metric, series)).latest = series;
      }
    }
    for (Key key : gone) {
      Shown removed = shown.remove(key);
      if (removed != null) {
        removed.meters.forEach(registry::remove);
      }
    }
  }

  private Shown register(Metric metric, Series series) {
    Shown source = new Shown(series);
    String name = metric.name().replaceFirst("_(total|seconds)$", "").replace('_', '.');
    Tags tags =
        Tags.of(
            series.labels().entrySet().stream()
                .map(label -> Tag.of(label.getKey(), label.getValue()))
                .toList());
    source.meters.add(
        switch (metric.type()) {
          case GAUGE ->
              Gauge.builder(name, source, now -> now.latest.value())
                  .description(metric.help())
                  .tags(tags)
                  .register(registry);
          case COUNTER ->
              FunctionCounter.builder(name, source, now -> now.latest.value())
                  .description(metric.help())
                  .tags(tags)
                  .register(registry);
          case HISTOGRAM ->
              FunctionTimer.builder(
                      name,
                      source,
                      now -> now.latest.histogram().count(),
                      now -> (double) now.latest.histogram().sumNanos(),
                      NANOSECONDS)
                  .description(metric.help())
                  .tags(tags)
                  .register(registry);
        });
    if (metric.type() == Metric.Type.HISTOGRAM) {
      registerBuckets(name, tags, source);
    }
    return source;
  }

  /** Follows Micrometer's own form for buckets: cumulative gauges with an {@code le} tag. */
  private void registerBuckets(String name, Tags tags, Shown source) {
    List<Long> bounds = Histogram.BOUNDS_NANOS;
    for (int i = 0; i <= bounds.size(); i++) {
      int buckets = i + 1;
      String bound =
          i < bounds.size()
              ? BigDecimal.valueOf(bounds.get(i), 9).stripTrailingZeros().toPlainString()
              : "+Inf";
      source.meters.add(
          Gauge.builder(name + ".histogram", source, now -> countOfFirst(buckets, now.latest))
              .tags(tags.and("le", bound))
              .register(registry));
    }
  }

  private static double countOfFirst(int buckets, Series series) {
    return series.histogram().bucketCounts().stream()
        .limit(buckets)
        .mapToDouble(Long::doubleValue)
        .sum();
  }
}
