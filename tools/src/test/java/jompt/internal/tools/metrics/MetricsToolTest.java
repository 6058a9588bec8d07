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
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.findings.Finding;
import jompt.ompt.metrics.Metric;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.ResourceStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;
import org.junit.jupiter.api.Test;

class MetricsToolTest {
  private static final long SECOND = 1_000_000_000L;
  private static final Site REINDEX = new Site("Index", "reindex", "Index.java", 42);
  private static final Finding DEADLOCK =
      new Finding("lock_deadlock", true, true, "", "", List.of(), List.of(REINDEX.toString()));
  private static final Identity COMMON = new Identity("common", "fj", null);
  private static final OptionalLong UNKNOWN = OptionalLong.empty();
  private static final List<SiteShare> HOLDERS =
      List.of(
          new SiteShare(List.of(REINDEX, new Site("Main", "run", "Main.java", 9)), SECOND),
          new SiteShare(List.of(REINDEX), SECOND));

  private static final Statistics STATISTICS =
      new Statistics(
          SECOND,
          List.of(
              new PoolStatistics(
                  COMMON,
                  true,
                  Map.of(ThreadState.IDLE, 2),
                  Map.of(ThreadState.IDLE, 3 * SECOND, ThreadState.WAIT_LOCK, SECOND / 2),
                  2,
                  4,
                  19,
                  5,
                  OptionalLong.of(8),
                  OptionalLong.of(100)),
              new PoolStatistics(
                  new Identity("a \"b\"\\\n", "a", null),
                  false,
                  Map.of(ThreadState.WORK_SERIAL, 1),
                  Map.of(),
                  0,
                  0,
                  0,
                  0,
                  UNKNOWN,
                  UNKNOWN)),
          List.of(
              new TaskStatistics(
                  COMMON,
                  "A",
                  3,
                  1,
                  0,
                  0,
                  histogram(0, 4),
                  histogram(4, 4),
                  Frames.Owner.APPLICATION),
              new TaskStatistics(
                  COMMON,
                  "B",
                  5,
                  0,
                  2,
                  4,
                  histogram(0, 5),
                  histogram(15, 5),
                  Frames.Owner.APPLICATION)),
          List.of(new RegionStatistics("Main", histogram(8, 1))),
          List.of(
              new LockStatistics(
                  new Identity("Index", "guard", null),
                  false,
                  1,
                  histogram(10, 2),
                  List.of(),
                  HOLDERS)),
          List.of(
              new BarrierStatistics(
                  Identity.named("Step"), "phaser", 30, histogram(3, 90), Map.of(), List.of())),
          List.of(
              new ResourceStatistics(
                  Identity.named("db"),
                  "hikari",
                  OptionalLong.of(2),
                  OptionalLong.of(2),
                  18,
                  histogram(9, 3),
                  List.of(),
                  HOLDERS),
              new ResourceStatistics(
                  Identity.named("signal"),
                  "semaphore",
                  UNKNOWN,
                  UNKNOWN,
                  0,
                  Histogram.EMPTY,
                  List.of(),
                  List.of())),
          Set.of(),
          Map.of("phaser", true, "semaphore", false),
          Map.of("sites", 2L));

  @Test
  void addsUpTheSitesOfAPoolIntoCumulativeBuckets() throws IOException {
    assertThat(scrape(false))
        .contains(
            "# TYPE jompt_task_run_seconds histogram",
            "jompt_task_run_seconds_bucket{name=\"fj\",pool=\"common\",le=\"5.0E-4\"} 0",
            "jompt_task_run_seconds_bucket{name=\"fj\",pool=\"common\",le=\"0.001\"} 4",
            "jompt_task_run_seconds_bucket{name=\"fj\",pool=\"common\",le=\"60.0\"} 4",
            "jompt_task_run_seconds_bucket{name=\"fj\",pool=\"common\",le=\"+Inf\"} 9",
            "jompt_task_run_seconds_count{name=\"fj\",pool=\"common\"} 9",
            "jompt_task_run_seconds_sum{name=\"fj\",pool=\"common\"} 2.0",
            "jompt_tasks_submitted_total{name=\"fj\",pool=\"common\"} 19.0",
            "jompt_tasks_finished_total{name=\"fj\",outcome=\"completed\",pool=\"common\"} 8.0",
            "jompt_tasks_finished_total{name=\"fj\",outcome=\"failed\",pool=\"common\"} 1.0",
            "jompt_tasks_finished_total{name=\"fj\",outcome=\"cancelled\",pool=\"common\"} 2.0",
            "jompt_tasks_finished_total{name=\"fj\",outcome=\"rejected\",pool=\"common\"} 4.0");
  }

  @Test
  void addsUpTheBlameOfOneSite() throws IOException {
    assertThat(scrape(false))
        .filteredOn(line -> line.matches("jompt_\\w+_blame.*"))
        .containsExactly(
            "jompt_lock_blame_seconds_total{lock=\"Index\",name=\"guard\",site=\"Index.reindex(Index.java:42)\"} 2.0",
            "jompt_resource_blame_seconds_total{name=\"db\",resource=\"db\",site=\"Index.reindex(Index.java:42)\"} 2.0");
  }

  @Test
  void leavesOutAGaugeThatIsNotKnown() throws IOException {
    assertThat(scrape(false))
        .filteredOn(line -> line.matches("jompt_resource_(capacity|in_use|waiters).*"))
        .containsExactlyInAnyOrder(
            "jompt_resource_capacity{kind=\"hikari\",name=\"db\",resource=\"db\"} 2.0",
            "jompt_resource_in_use{kind=\"hikari\",name=\"db\",resource=\"db\"} 2.0",
            "jompt_resource_waiters{kind=\"hikari\",name=\"db\",resource=\"db\"} 18.0",
            "jompt_resource_waiters{kind=\"semaphore\",name=\"signal\",resource=\"signal\"} 0.0");
  }

  @Test
  void keepsAStateThatNoThreadIsInAnyMoreAndEscapesNames() throws IOException {
    assertThat(scrape(false))
        .filteredOn(line -> line.startsWith("jompt_threads"))
        .containsExactlyInAnyOrder(
            "jompt_threads{name=\"fj\",pool=\"common\",state=\"idle\"} 2.0",
            "jompt_threads{name=\"fj\",pool=\"common\",state=\"wait_lock\"} 0.0",
            "jompt_threads{name=\"a\",pool=\"a \\\"b\\\"\\\\\\n\",state=\"work_serial\"} 1.0");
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
            "jompt_finding_sites",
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
