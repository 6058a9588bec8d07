package jompt.it.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Http;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A real Prometheus scrapes two agents. */
class PrometheusIT {
  private static final Path MONITORING = Project.ROOT.resolve("monitoring");
  private static final Pattern ADDRESS = Pattern.compile("Listening on\".*address=(\\S+)");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<Child> CHILDREN = new ArrayList<>();
  private static final List<String> INSTANCES = new ArrayList<>();
  private static String api;

  @BeforeAll
  static void start() {
    Path program = Requires.program("prometheus");
    for (int phases : List.of(30, 12)) {
      Child agent =
          Program.named("monitoring/Busy").on(Jdk.current()).quick().agent().args(phases).start();
      CHILDREN.add(agent);
      INSTANCES.add(agent.url("").getAuthority());
      agent.scrape();
    }
    Path folder = Project.newFolder("prometheus");
    Project.write(
        folder.resolve("prometheus.yml"),
        """
        global: {scrape_interval: 1s}
        rule_files: ['%s']
        scrape_configs: [{job_name: shop, static_configs: [{targets: ['%s']}]}]
        """
            .formatted(MONITORING.resolve("alerts.yml"), String.join("','", INSTANCES)));
    Child prometheus =
        Command.of(
                program,
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=127.0.0.1:0")
            .in(folder)
            .start();
    CHILDREN.add(prometheus);
    prometheus.awaitErr("Listening on").awaitErr("ready to receive");
    String address = ADDRESS.matcher(prometheus.err()).results().findFirst().orElseThrow().group(1);
    api = "http://" + address + "/api/v1/query?query=";
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> query("rate(jompt_lock_blame_seconds_total[1m]) > 0").size() >= 2);
  }

  @AfterAll
  static void stop() {
    CHILDREN.forEach(Child::close);
  }

  @Test
  void answersAQueryWithTheRightValue() throws IOException {
    assertThat(query("sum(jompt_barrier_phases_total{kind='phaser'})")).containsExactly("42");
  }

  @Test
  void promtoolAcceptsTheMetricsAndTheAlertTests() {
    Path promtool = Requires.program("promtool");
    Path scrape = Project.write(CHILDREN.get(0).file("scrape"), CHILDREN.get(0).scrape().text());

    Command.of("sh", "-c", "\"$0\" check metrics < \"$1\"", promtool, scrape).run().succeeded();
    Command.of(promtool, "test", "rules", MONITORING.resolve("alerts_test.yml")).run().succeeded();
  }

  @Test
  void everyDashboardQueryHasDataForOneJvmAndForTheFleet() throws IOException {
    List<String> expressions =
        JSON.readTree(MONITORING.resolve("dashboard.json").toFile()).findValuesAsText("expr");

    assertThat(expressions).isNotEmpty();
    for (String instance : List.of(INSTANCES.get(1), ".*")) {
      for (String expression : expressions) {
        String filledIn =
            expression
                .replace("$__rate_interval", "1m")
                .replace("$instance", instance)
                .replaceAll("\\$job|\\$pool", ".*");
        assertThat(query(filledIn)).as(filledIn).anyMatch(value -> !value.equals("NaN"));
      }
    }
  }

  @Test
  void everyMetricAndFindingThatAnAlertNamesExists() {
    String alerts = Project.read(MONITORING.resolve("alerts.yml"));
    Metrics metrics = CHILDREN.get(0).scrape();

    assertThat(Pattern.compile("jompt_\\w+").matcher(alerts).results())
        .isNotEmpty()
        .allSatisfy(name -> assertThat(metrics.series(name.group())).as(name.group()).isNotEmpty());
    assertThat(metrics.labels("jompt_findings", "kind"))
        .containsAll(
            Pattern.compile("kind=~\"(.*?)\"")
                .matcher(alerts)
                .results()
                .flatMap(kinds -> Stream.of(kinds.group(1).split("\\|")))
                .toList());
  }

  private static List<String> query(String expression) throws IOException {
    List<String> values = new ArrayList<>();
    JSON.readTree(Http.get(URI.create(api + URLEncoder.encode(expression, UTF_8))))
        .at("/data/result")
        .forEach(series -> values.add(series.at("/value/1").asText()));
    return values;
  }
}
