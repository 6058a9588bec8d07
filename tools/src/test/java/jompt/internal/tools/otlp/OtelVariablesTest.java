package jompt.internal.tools.otlp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OtelVariablesTest {
  @ParameterizedTest
  @CsvSource({
    "OTEL_EXPORTER_OTLP_HEADERS,key=secret%0D%0Amore",
    "OTEL_EXPORTER_OTLP_HEADERS,secret",
    "OTEL_EXPORTER_OTLP_METRICS_HEADERS,a key=secret",
    "OTEL_RESOURCE_ATTRIBUTES,key=secret%",
    "OTEL_METRIC_EXPORT_INTERVAL,0",
    "OTEL_EXPORTER_OTLP_TIMEOUT,5s"
  })
  void aMalformedOneIsIgnoredAndNotQuoted(String variable, String value) {
    List<String> warnings = new ArrayList<>();

    assertThat(OtelVariables.read(Map.of(variable, value), warnings::add))
        .isEqualTo(OtelVariables.read(Map.of(), warnings::add));
    assertThat(warnings)
        .singleElement()
        .asString()
        .startsWith(variable + " is ignored")
        .doesNotContain("secret");
  }
}
