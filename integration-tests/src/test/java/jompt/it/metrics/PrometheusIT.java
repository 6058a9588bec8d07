package jompt.it.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A real Prometheus scrapes one agent's port, and one application's own registry. */
class PrometheusIT {
  private static final Path MONITORING = Prometheus.MONITORING;
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<Child> CHILDREN = new ArrayList<>();
  private static final List<String> INSTANCES = new ArrayList<>();
  private static Prometheus prometheus;

  @BeforeAll
  static void start() {
    Requires.program("prometheus");
    Program busy = Program.named("monitoring/Busy");
    Program ownRegistry =
        Program.named(
            "monitoring/OwnRegistry", busy.classPath().get(0), Project.jarOf("micrometer-binder"));
    CHILDREN.add(
        busy.on(Jdk.current())
            .quick()
            .agent()
            .flags(
                "-Dio.prometheus.of_another_version=true",
                "-Dio.prometheus.exemplars.min_retention_period_seconds=soon")
            .args(30)
            .timeout(Duration.ofMinutes(5))
            .start());
    CHILDREN.add(
        ownRegistry
            .on(Jdk.current())
            .quick()
            .agent("port=off")
            .args("Busy", 12)
            .timeout(Duration.ofMinutes(5))
            .start());
    INSTANCES.add(CHILDREN.get(0).url("/metrics").getAuthority());
    INSTANCES.add("127.0.0.1:" + CHILDREN.get(1).awaitOut(" up").printed("port"));
    INSTANCES.forEach(PrometheusIT::scrape);
    prometheus = new Prometheus(Prometheus.shippedRules(), INSTANCES);
    for (String kind : List.of("lock", "resource")) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  prometheus
                          .values(
                              "sum by (instance) (rate(jompt_"
                                  + kind
                                  + "_blame_seconds_total[1m])) > 0")
                          .size()
                      == 2);
    }
  }

  @AfterAll
  static void stop() {
    CHILDREN.forEach(Child::close);
    if (prometheus != null) {
      prometheus.close();
    }
  }

  @Test
  void answersAQueryWithTheRightValue() {
    assertThat(prometheus.values("sum(jompt_barrier_phases_total{kind='phaser'})"))
        .containsExactly("42");
  }

  @Test
  void promtoolAcceptsTheMetricsAndTheAlertTests() {
    Path promtool = Requires.program("promtool");
    for (String instance : INSTANCES) {
      Path scrape = Project.write(CHILDREN.get(0).file("scrape"), scrape(instance).text());
      Command.of("sh", "-c", "\"$0\" check metrics < \"$1\"", promtool, scrape).run().succeeded();
    }
    Command.of(promtool, "test", "rules", MONITORING.resolve("alerts_test.yml")).run().succeeded();
  }

  @Test
  void everyDashboardQueryHasDataForOneJvmAndForTheFleet() throws IOException {
    List<String> expressions =
        JSON.readTree(MONITORING.resolve("dashboard.json").toFile()).findValuesAsText("expr");

    assertThat(expressions).isNotEmpty();
    for (String instance : List.of(INSTANCES.get(0), INSTANCES.get(1), ".*")) {
      for (String expression : expressions) {
        String filledIn =
            expression
                .replace("$__rate_interval", "1m")
                .replace("$instance", instance)
                .replaceAll("\\$job|\\$pool", ".*");
        assertThat(prometheus.values(filledIn))
            .as(filledIn)
            .anyMatch(value -> !value.equals("NaN"));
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

  @Test
  void everyKindOfFindingFiresOneAlertWhileItHolds() {
    List<String> kinds = scrape(INSTANCES.get(0)).labels("jompt_findings", "kind");
    StringBuilder test =
        new StringBuilder(
            """
     rule_files: ['%s']
     tests:
       - promql_expr_test:
           - {expr: 'count(count by (kind) (ALERTS{alertstate="firing"}) == 1)', eval_time: 12m, exp_samples: [{labels: '{}', value: %d}]}
           - {expr: ALERTS, eval_time: 14m, exp_samples: []}
         interval: 1m
         input_series:
     """
                .formatted(MONITORING.resolve("alerts.yml"), kinds.size()));
    kinds.forEach(
        kind ->
            test.append(
                "      - {series: 'jompt_findings{kind=\"%s\"}', values: '1x12 0x5'}\n"
                    .formatted(kind)));

    assertThat(kinds).contains("join_deadlock", "resource_exhausted", "spin_wait");
    assertThat(Prometheus.shippedRules()).contains(kinds);
    Command.of(
            Requires.program("promtool"),
            "test",
            "rules",
            Project.write(CHILDREN.get(0).file("kinds.yml"), test.toString()))
        .run()
        .succeeded();
  }

  @Test
  void aCrowdOfPoolsStaysUnderTheLimitOfSeries() {
    try (Child child = Program.named("monitoring/Crowd").on(Jdk.newest()).quick().agent().start()) {
      Metrics first = child.awaitOut("made 120").scrape();
      Metrics second = child.pressEnter().awaitOut("made 240").scrape();

      assertThat(second.samples().size()).isBetween(3_000, 4_999);
      second.assertNoCounterFellSince(first);
      assertThat(second.sum("jompt_tasks_submitted_total")).isEqualTo(240);
      assertThat(second.value("jompt_tasks_submitted_total", "pool=other")).isBetween(100.0, 180.0);
    }
  }

  private static Metrics scrape(String instance) {
    return Metrics.scrape(URI.create("http://" + instance + "/metrics"));
  }
}
