package jompt.internal.tools.metrics;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jompt.micrometer.JomptMeters;
import jompt.ompt.MemoryUse;
import jompt.ompt.metrics.Metric;
import org.jspecify.annotations.Nullable;

/** Writes the metrics with Micrometer. One thread uses it. */
public final class PrometheusText {
  public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  /** What Micrometer keeps for a meter. */
  private static final int BYTES_PER_SERIES = 1_500;

  private record Meters(PrometheusMeterRegistry registry, Consumer<List<Metric>> mirror) {}

  private final Supplier<List<Metric>> metrics;

  /** Registering is most of a scrape's work, so the meters stay if the budget has room. */
  private @Nullable Meters kept;

  /** Loads Micrometer, which takes a while. */
  public PrometheusText(Supplier<List<Metric>> metrics) {
    this.metrics = metrics;
    MuteLogger.install();
  }

  /** Reads the metrics and writes them. */
  public void write(OutputStream out) throws IOException {
    List<Metric> reading = metrics.get();
    Meters meters = kept != null ? kept : newMeters();
    kept = null;
    meters.mirror.accept(reading);
    try {
      meters.registry.scrape(out, CONTENT_TYPE);
    } finally {
      Reference.reachabilityFence(meters);
    }
    long series = reading.stream().mapToLong(metric -> metric.series().size()).sum();
    kept = series * BYTES_PER_SERIES <= MemoryUse.OUTPUT.bytes() / 2 ? meters : null;
  }

  private static Meters newMeters() {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    return new Meters(registry, JomptMeters.mirrorIn(registry));
  }
}
