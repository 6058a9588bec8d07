package jompt.it.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Http;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import jompt.it.recipes.Recipe;

/** A real Prometheus that scrapes some addresses every second. */
final class Prometheus implements AutoCloseable {
  static final Path MONITORING = Project.ROOT.resolve("monitoring");
  private static final String USUAL_TARGET = "127.0.0.1:19464";
  private static final Pattern ADDRESS = Pattern.compile("Listening on\".*address=(\\S+)");

  private final Child child;
  private final String api;

  Prometheus(String rules, List<String> instances) {
    Path program = Requires.program("prometheus");
    Path folder = Project.newFolder("prometheus");
    Project.write(folder.resolve("alerts.yml"), rules);
    String recipe = Recipe.under("monitoring.md", "Prometheus");
    assertThat(recipe).contains(USUAL_TARGET);
    Project.write(
        folder.resolve("prometheus.yml"),
        "global: {scrape_interval: 1s, evaluation_interval: 500ms}\n"
            + recipe.replace(USUAL_TARGET, String.join("','", instances)));
    child =
        Command.of(
                program,
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=127.0.0.1:0")
            .in(folder)
            .timeout(Duration.ofMinutes(15))
            .start();
    child.awaitErr("Listening on").awaitErr("ready to receive");
    api =
        "http://"
            + ADDRESS.matcher(child.err()).results().findFirst().orElseThrow().group(1)
            + "/api/v1/query?query=";
  }

  static String shippedRules() {
    return Project.read(MONITORING.resolve("alerts.yml"));
  }

  List<String> values(String expression) {
    return query(expression).valueStream().map(series -> series.at("/value/1").asText()).toList();
  }

  /** Returns each alert as its state, its name, and what it is about. */
  List<String> alerts(String instance) {
    return query("ALERTS{instance='" + instance + "'}")
        .valueStream()
        .map(series -> series.get("metric"))
        .map(
            labels ->
                Stream.of("alertstate", "alertname", "name", "kind", "what")
                    .map(label -> labels.path(label).asText())
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  @Override
  public void close() {
    child.close();
  }

  private JsonNode query(String expression) {
    try {
      return new ObjectMapper()
          .readTree(Http.get(URI.create(api + URLEncoder.encode(expression, UTF_8))))
          .at("/data/result");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
