package jompt.internal.tools.metrics;

import io.prometheus.metrics.config.PrometheusProperties;
import java.util.Map;

/**
 * Stands in the jar for the Prometheus client's loader of settings. The JVM's {@code
 * io.prometheus.*} settings are the application's, and may be meant for another version of the
 * client.
 */
public final class DefaultPrometheusProperties {
  private DefaultPrometheusProperties() {}

  public static PrometheusProperties load() {
    return PrometheusProperties.builder().build();
  }

  public static PrometheusProperties load(Map<Object, Object> unused) {
    return load();
  }
}
