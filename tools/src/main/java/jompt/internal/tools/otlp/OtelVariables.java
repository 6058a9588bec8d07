package jompt.internal.tools.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The standard {@code OTEL_} variables. One that is malformed is ignored with a warning.
 * Micrometer's own reading throws instead, quotes the headers in its message, and turns the {@code
 * +} of a Base64 key into a space.
 */
record OtelVariables(
    Map<String, String> resource,
    Map<String, String> headers,
    Duration interval,
    Duration timeout) {
  private static final String SERVICE_NAME = "service.name";

  static OtelVariables read(Map<String, String> environment, Consumer<String> warnings) {
    Map<String, String> resource = pairs(environment, "OTEL_RESOURCE_ATTRIBUTES", warnings);
    String service = environment.getOrDefault("OTEL_SERVICE_NAME", "").strip();
    if (!service.isEmpty()) {
      resource.put(SERVICE_NAME, service);
    }
    resource.putIfAbsent(SERVICE_NAME, "unknown_service:java");
    Map<String, String> headers = headers(environment, "OTEL_EXPORTER_OTLP_HEADERS", warnings);
    headers.putAll(headers(environment, "OTEL_EXPORTER_OTLP_METRICS_HEADERS", warnings));
    Duration timeout =
        millis(environment, "OTEL_EXPORTER_OTLP_TIMEOUT", Duration.ofSeconds(10), warnings);
    return new OtelVariables(
        resource,
        headers,
        millis(environment, "OTEL_METRIC_EXPORT_INTERVAL", Duration.ofMinutes(1), warnings),
        millis(environment, "OTEL_EXPORTER_OTLP_METRICS_TIMEOUT", timeout, warnings));
  }

  private static Map<String, String> headers(
      Map<String, String> environment, String variable, Consumer<String> warnings) {
    Map<String, String> headers = new LinkedHashMap<>();
    for (Map.Entry<String, String> header : pairs(environment, variable, warnings).entrySet()) {
      if (!header.getKey().matches("[\\w!#$%&'*+.^`|~-]+")
          || header.getValue().chars().anyMatch(Character::isISOControl)) {
        warnings.accept(variable + " is ignored: it has characters that a header cannot have");
        return new LinkedHashMap<>();
      }
      headers.put(header.getKey().toLowerCase(Locale.ROOT), header.getValue());
    }
    return headers;
  }

  /** The warning never quotes the value, which may be a secret. */
  private static Map<String, String> pairs(
      Map<String, String> environment, String variable, Consumer<String> warnings) {
    Map<String, String> pairs = new LinkedHashMap<>();
    try {
      for (String pair : environment.getOrDefault(variable, "").split(",", -1)) {
        if (!pair.isBlank()) {
          String[] parts = pair.split("=", 2);
          if (parts.length < 2 || parts[0].isBlank()) {
            throw new IllegalArgumentException();
          }
          pairs.put(decode(parts[0]), decode(parts[1]));
        }
      }
    } catch (IllegalArgumentException malformed) {
      warnings.accept(variable + " is ignored: it must be key=value,key=value, percent-encoded");
      pairs.clear();
    }
    return pairs;
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.strip().replace("+", "%2B"), UTF_8);
  }

  private static Duration millis(
      Map<String, String> environment, String variable, Duration usual, Consumer<String> warnings) {
    String text = environment.getOrDefault(variable, "").strip();
    if (text.matches("0*[1-9]\\d{0,8}")) {
      return Duration.ofMillis(Long.parseLong(text));
    }
    if (!text.isEmpty()) {
      warnings.accept(variable + " is ignored: it must be a positive number of milliseconds");
    }
    return usual;
  }
}
