package jompt.internal.tools.metrics;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;
import jompt.micrometer.JomptMeters;
import jompt.ompt.metrics.Metric;

/**
 * Writes the metrics with Micrometer. Each scrape has its own registry, so no meter stays on the
 * heap.
 */
public final class PrometheusText {
  public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private final Supplier<List<Metric>> metrics;

  /** Loads Micrometer, which takes a while. */
  public PrometheusText(Supplier<List<Metric>> metrics) {
    this.metrics = metrics;
    SilentLoggers.install();
  }

  /** Reads the metrics and writes them. */
  public void write(OutputStream out) throws IOException {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    try {
      JomptMeters.bindOnce(metrics.get(), registry, () -> scrape(registry, out));
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  private static void scrape(PrometheusMeterRegistry registry, OutputStream out) {
    try {
      registry.scrape(out, CONTENT_TYPE);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
