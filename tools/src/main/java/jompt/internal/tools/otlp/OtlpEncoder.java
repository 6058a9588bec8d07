package jompt.internal.tools.otlp;

import io.micrometer.core.instrument.Clock;
import io.micrometer.registry.otlp.AggregationTemporality;
import io.micrometer.registry.otlp.CompressionMode;
import io.micrometer.registry.otlp.OtlpConfig;
import io.micrometer.registry.otlp.OtlpMeterRegistry;
import java.io.ByteArrayOutputStream;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import jompt.internal.tools.metrics.MuteLogger;
import jompt.micrometer.JomptMeters;
import jompt.ompt.metrics.Metric;
import org.jspecify.annotations.Nullable;

/**
 * Turns one reading into an OTLP request, with a Micrometer registry that lives only that long.
 *
 * <p>It is that registry's settings and clock. While the meters are made, the registry is disabled,
 * so that it starts no thread, and the clock shows when counting began, which each meter takes as
 * its start. Then it is enabled and closed, which publishes.
 */
final class OtlpEncoder implements OtlpConfig, Clock {
  private final Map<String, String> resource;
  private final long startMillis;
  private boolean publishing;

  private OtlpEncoder(Map<String, String> resource, long startMillis) {
    this.resource = resource;
    this.startMillis = startMillis;
  }

  static byte[] encode(List<Metric> reading, Map<String, String> resource, long startMillis) {
    MuteLogger.install();
    return new OtlpEncoder(resource, startMillis).publish(reading);
  }

  private byte[] publish(List<Metric> reading) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    OtlpMeterRegistry registry =
        OtlpMeterRegistry.builder(this)
            .clock(this)
            .metricsSender(request -> body.writeBytes(request.getMetricsData()))
            .build();
    Consumer<List<Metric>> mirror = JomptMeters.mirrorIn(registry);
    mirror.accept(reading);
    publishing = true;
    try {
      registry.close();
    } finally {
      Reference.reachabilityFence(mirror);
    }
    if (body.size() == 0) {
      throw new IllegalStateException("Micrometer could not encode them");
    }
    return body.toByteArray();
  }

  @Override
  public boolean enabled() {
    return publishing;
  }

  @Override
  public long wallTime() {
    return publishing ? Math.max(startMillis, System.currentTimeMillis()) : startMillis;
  }

  @Override
  public long monotonicTime() {
    return System.nanoTime();
  }

  @Override
  public Map<String, String> resourceAttributes() {
    return resource;
  }

  @Override
  public TimeUnit baseTimeUnit() {
    return TimeUnit.SECONDS;
  }

  @Override
  public @Nullable String get(String key) {
    return null;
  }

  // Left to themselves, the rest would read OTEL_ variables, and throw on a malformed one.

  @Override
  public AggregationTemporality aggregationTemporality() {
    return AggregationTemporality.CUMULATIVE;
  }

  @Override
  public CompressionMode compressionMode() {
    return CompressionMode.NONE;
  }

  @Override
  public Duration step() {
    return Duration.ofMinutes(1);
  }

  @Override
  public Map<String, String> headers() {
    return Map.of();
  }

  @Override
  public boolean publishMaxGaugeForHistograms() {
    return false;
  }

  /** Is never contacted: {@link OtlpPost} sends the request. */
  @Override
  public String url() {
    return "http://localhost/";
  }
}
