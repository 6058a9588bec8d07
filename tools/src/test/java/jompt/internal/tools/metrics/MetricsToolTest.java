package jompt.internal.tools.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import jompt.internal.tools.simulation.StatisticsBuilder;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.findings.Finding;
import jompt.ompt.metrics.Metric;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricsToolTest {
  private static final long SECOND = 1_000_000_000L;
  private static final Site WRAPPER = new Site("AutoLock", "close", "AutoLock.java", 9);
  private static final Site REINDEX = new Site("Index", "reindex", "Index.java", 42);
  private static final Finding DEADLOCK =
      new Finding("lock_deadlock", true, true, "", "", List.of(), List.of());

  private static final Statistics STATISTICS =
      new Statistics(
          SECOND,
          List.of(
              new PoolStatistics(
                  "common",
                  true,
                  Map.of(ThreadState.IDLE, 2),
                  Map.of(ThreadState.IDLE, 3 * SECOND, ThreadState.WAIT_LOCK, SECOND / 2),
                  2,
                  4,
                  19,
                  5),
              new PoolStatistics(
                  "a \"b\"\\\n", false, Map.of(ThreadState.WORK_SERIAL, 1), Map.of(), 0, 0, 0, 0)),
          List.of(
              new TaskStatistics("common", "A", 3, 1, 0, 0, histogram(0, 4), histogram(4, 4)),
              new TaskStatistics("common", "B", 5, 0, 2, 4, histogram(0, 5), histogram(15, 5))),
          List.of(new RegionStatistics("Main", histogram(8, 1))),
          List.of(
              new LockStatistics(
                  "Index",
                  histogram(10, 2),
                  List.of(),
                  List.of(
                      new SiteShare(List.of(WRAPPER, REINDEX), SECOND),
                      new SiteShare(List.of(REINDEX), SECOND)))),
          List.of(new BarrierStatistics("Step", "phaser", 30, histogram(3, 90), Map.of())),
          Map.of("phaser", true, "semaphore", false),
          Map.of("sites", 2L));

  @Test
  void addsUpTheSitesOfAPoolIntoCumulativeBuckets() throws IOException {
    assertThat(scrape(false))
        .contains(
            "# TYPE jompt_task_run_seconds histogram",
            "jompt_task_run_seconds_bucket{pool=\"common\",le=\"5.0E-4\"} 0",
            "jompt_task_run_seconds_bucket{pool=\"common\",le=\"0.001\"} 4",
            "jompt_task_run_seconds_bucket{pool=\"common\",le=\"60.0\"} 4",
            "jompt_task_run_seconds_bucket{pool=\"common\",le=\"+Inf\"} 9",
            "jompt_task_run_seconds_count{pool=\"common\"} 9",
            "jompt_task_run_seconds_sum{pool=\"common\"} 2.0",
            "jompt_tasks_submitted_total{pool=\"common\"} 19.0",
            "jompt_tasks_finished_total{outcome=\"completed\",pool=\"common\"} 8.0",
            "jompt_tasks_finished_total{outcome=\"failed\",pool=\"common\"} 1.0",
            "jompt_tasks_finished_total{outcome=\"cancelled\",pool=\"common\"} 2.0",
            "jompt_tasks_finished_total{outcome=\"rejected\",pool=\"common\"} 4.0");
  }

  @Test
  void blamesTheCallerOfALockWrapper() throws IOException {
    assertThat(scrape(false))
        .filteredOn(line -> line.startsWith("jompt_lock_blame"))
        .containsExactly(
            "jompt_lock_blame_seconds_total{lock=\"Index\",site=\"Index.reindex(Index.java:42)\"} 2.0");
  }

  @ParameterizedTest
  @CsvSource({"Locks,withLock,Index.reindex", "Session,close,Session.close"})
  void blamesTheSameSiteAsTheReport(String type, String method, String culprit) {
    SiteShare holder = StatisticsBuilder.share(5, new Site(type, method, "A.java", 1), REINDEX);
    Statistics statistics = StatisticsBuilder.after(10).lock("lock", 1, 5, holder).build();

    assertThat(
            new MetricsTool(() -> statistics, false, now -> List.of(), List.of(), Map::of).read())
        .filteredOn(metric -> metric.name().equals("jompt_lock_blame_seconds_total"))
        .flatMap(Metric::series)
        .map(series -> series.labels().get("site"))
        .singleElement()
        .asString()
        .startsWith(culprit);
  }

  @ParameterizedTest
  @CsvSource({
    "io.prometheus.exemplars.min_retention_period_seconds,soon",
    "io.prometheus.of_another_version,true"
  })
  void theApplicationsPrometheusPropertiesDoNotChangeAScrape(String name, String value)
      throws IOException {
    List<String> usual = scrape(false);
    System.setProperty(name, value);
    try {
      assertThat(scrape(false)).isEqualTo(usual);
    } finally {
      System.clearProperty(name);
    }
  }

  @Test
  void keepsAStateThatNoThreadIsInAnyMoreAndEscapesNames() throws IOException {
    assertThat(scrape(false))
        .filteredOn(line -> line.startsWith("jompt_threads"))
        .containsExactlyInAnyOrder(
            "jompt_threads{pool=\"common\",state=\"idle\"} 2.0",
            "jompt_threads{pool=\"common\",state=\"wait_lock\"} 0.0",
            "jompt_threads{pool=\"a \\\"b\\\"\\\\\\n\",state=\"work_serial\"} 1.0");
  }

  @Test
  void countsActiveFindingsAndWhatEveryoneDropped() throws IOException {
    assertThat(scrape(false))
        .contains(
            "jompt_findings{kind=\"lock_deadlock\"} 1.0",
            "jompt_findings{kind=\"hot_lock\"} 0.0",
            "jompt_dropped_total{what=\"sites\"} 5.0",
            "jompt_rule_active{rule=\"semaphore\"} 0.0");
  }

  @Test
  void showsNothingThatStatesModeDoesNotCount() {
    assertThat(tool(true).read())
        .extracting(Metric::name)
        .containsExactly(
            "jompt_threads",
            "jompt_state_seconds_total",
            "jompt_findings",
            "jompt_rule_active",
            "jompt_dropped_total");
  }

  @Test
  void theReferenceListsExactlyTheMetricsThatAreServed() throws IOException {
    List<String> documented =
        Files.readAllLines(Path.of("../docs/metrics.md")).stream()
            .filter(line -> line.startsWith("| `jompt_"))
            .toList();

    assertThat(tool(false).read()).hasSameSizeAs(Family.values());
    assertThat(documented)
        .containsExactlyElementsOf(
            Arrays.stream(Family.values()).map(MetricsToolTest::row).toList());
  }

  private static String row(Family family) {
    return "| `%s` | %s | %s | %s |"
        .formatted(
            family.metricName(),
            family.type.name().toLowerCase(Locale.ROOT),
            family.labels().stream().collect(Collectors.joining("`, `", "`", "`")),
            family.help);
  }

  private static MetricsTool tool(boolean statesOnly) {
    return new MetricsTool(
        () -> STATISTICS,
        statesOnly,
        now -> List.of(DEADLOCK, DEADLOCK.cleared()),
        List.of("hot_lock"),
        () -> Map.of("sites", 3L));
  }

  private static List<String> scrape(boolean statesOnly) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new PrometheusText(tool(statesOnly)::read).write(out);
    return out.toString(UTF_8).lines().toList();
  }

  /** Returns one second's worth of durations, all in one bucket. */
  private static Histogram histogram(int bucket, long count) {
    List<Long> counts = new ArrayList<>(Histogram.EMPTY.bucketCounts());
    counts.set(bucket, count);
    return new Histogram(counts, SECOND);
  }
}
