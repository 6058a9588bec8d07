package jompt.internal.tools.metrics;

import io.micrometer.common.util.internal.logging.InternalLoggerFactory;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.config.PrometheusPropertiesException;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import jompt.ompt.metrics.Metric;
import jompt.ompt.metrics.Metric.Series;
import jompt.ompt.statistics.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Writes metrics through Micrometer's Prometheus registry. They enter it as one collector, not as
 * meters: no meter can show buckets that were counted elsewhere, and each would stay on the heap.
 */
public final class PrometheusText {
  public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private static final double[] BOUNDS =
      DoubleStream.concat(
              Histogram.BOUNDS_NANOS.stream().mapToDouble(MetricsTool::seconds),
              DoubleStream.of(Double.POSITIVE_INFINITY))
          .toArray();

  private final MultiCollector collector;
  private final @Nullable PrometheusMeterRegistry registry;

  /** Loads Micrometer, which takes a while. */
  public PrometheusText(Supplier<List<Metric>> metrics) {
    collector =
        () -> new MetricSnapshots(metrics.get().stream().map(PrometheusText::snapshot).toList());
    registry = registryOf(collector);
  }

  /** Reads the metrics and writes them. */
  public void write(OutputStream out) throws IOException {
    if (registry != null) {
      registry.scrape(out, CONTENT_TYPE);
    } else {
      PrometheusTextFormatWriter.create().write(out, collector.collect());
    }
  }

  /**
   * Returns null if Micrometer refuses the JVM's {@code io.prometheus.*} settings, which it always
   * reads. They are the application's, and may be meant for another version of the client.
   */
  private static @Nullable PrometheusMeterRegistry registryOf(MultiCollector collector) {
    InternalLoggerFactory.setDefaultFactory(new SilentLoggers());
    try {
      PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
      registry.getPrometheusRegistry().register(collector);
      return registry;
    } catch (PrometheusPropertiesException notOurs) {
      return null;
    }
  }

  private static MetricSnapshot snapshot(Metric metric) {
    MetricMetadata about =
        new MetricMetadata(metric.name().replaceFirst("_total$", ""), metric.help());
    return switch (metric.type()) {
      case GAUGE -> new GaugeSnapshot(about, points(metric, PrometheusText::gauge));
      case COUNTER -> new CounterSnapshot(about, points(metric, PrometheusText::counter));
      case HISTOGRAM -> new HistogramSnapshot(about, points(metric, PrometheusText::histogram));
    };
  }

  private static <T> List<T> points(Metric metric, Function<Series, T> point) {
    return metric.series().stream().map(point).toList();
  }

  private static GaugeDataPointSnapshot gauge(Series series) {
    return GaugeDataPointSnapshot.builder().labels(labels(series)).value(series.value()).build();
  }

  private static CounterDataPointSnapshot counter(Series series) {
    return CounterDataPointSnapshot.builder().labels(labels(series)).value(series.value()).build();
  }

  private static HistogramDataPointSnapshot histogram(Series series) {
    long[] counts = series.histogram().bucketCounts().stream().mapToLong(Long::longValue).toArray();
    return HistogramDataPointSnapshot.builder()
        .labels(labels(series))
        .classicHistogramBuckets(ClassicHistogramBuckets.of(BOUNDS, counts))
        .sum(MetricsTool.seconds(series.histogram().sumNanos()))
        .build();
  }

  private static Labels labels(Series series) {
    return Labels.of(List.copyOf(series.labels().keySet()), List.copyOf(series.labels().values()));
  }
}
