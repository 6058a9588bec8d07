package jompt.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Test;

class ExactCountsIT {
  private static final int N = 10_000;

  @OnEachJdk
  void everyTaskEndsOnceWhileTimingsAreSampled(Jdk jdk) {
    check(jdk, "mode=metrics");
  }

  @OnEachJdk
  void theProfileCountsTheSame(Jdk jdk) {
    check(jdk, "mode=profile");
  }

  /** The agent reads from an object's header whether it may be in a table. */
  @Test
  void soItDoesWithOtherObjectHeaders() {
    check(Jdk.of(25), "mode=profile", "-XX:+UseCompactObjectHeaders", "-XX:+UseZGC");
    check(Jdk.of(17), "mode=profile", "-XX:+UseBiasedLocking");
  }

  @OnEachJdk
  void denseTimersKeepTheirSitesAndTheirLateness(Jdk jdk) throws IOException {
    Child child = Program.named("counting/DenseTimers").on(jdk).agent("report=report.json").run();
    JsonNode report = new ObjectMapper().readTree(child.succeeded().file("report.json").toFile());

    assertThat(tasksAt(report, "timeOut").get("cancelled").asInt()).isEqualTo(2 * N);
    JsonNode reminders = tasksAt(report, "remind");
    assertThat(reminders.get("started").asInt()).isEqualTo(2 * N);
    assertThat(reminders.get("queue_seconds").asDouble())
        .isBetween(
            Double.parseDouble(child.printed("least")), Double.parseDouble(child.printed("most")));
  }

  @OnEachJdk
  void everyPhaseAndEveryWaitOfASpinningPhaserCounts(Jdk jdk) {
    for (String mode : List.of("mode=metrics", "mode=profile")) {
      try (Child child = Program.named("counting/DensePhases").on(jdk).agent(mode).start()) {
        Metrics metrics = child.awaitOut("done").scrape();

        assertThat(metrics.series("jompt_barrier_phases_total"))
            .map(series -> (int) series.value())
            .containsExactly(2 * N, 2 * N, 2 * N);
        assertThat(metrics.series("jompt_barrier_wait_seconds_count"))
            .map(series -> (int) series.value())
            .containsExactly(4 * N, 4 * N, 4 * N);
      }
    }
  }

  @OnEachJdk
  void theCallerOfTinyRegionsIsCountedAndItsWaitsAreToldApart(Jdk jdk) {
    try (Child child =
        Program.named("counting/DenseRegions").on(jdk).agent("mode=metrics").start()) {
      child
          .awaitOut("done")
          .awaitMetrics(
              metrics -> {
                assertThat(metrics.sum("jompt_region_seconds_count")).isEqualTo(10 * N);
                assertThat(metrics.sum("jompt_tasks_submitted_total")).isEqualTo(30 * N);
                assertThat(metrics.sum("jompt_tasks_finished_total", "outcome=completed"))
                    .isEqualTo(30 * N);
                assertThat(metrics.sum("jompt_pool_steals_total")).isZero();
              });
      child
          .pressEnter()
          .awaitMetrics(
              metrics -> {
                assertThat(
                        metrics.sum(
                            "jompt_threads", "pool=joiner", "state=wait_barrier_implicit_parallel"))
                    .isEqualTo(1);
                assertThat(metrics.sum("jompt_threads", "pool=locker", "state=wait_lock"))
                    .isEqualTo(1);
              });
    }
  }

  private static JsonNode tasksAt(JsonNode report, String method) {
    return report
        .get("tasks")
        .valueStream()
        .filter(tasks -> tasks.get("site").asText().startsWith("DenseTimers." + method + "("))
        .findFirst()
        .orElseThrow();
  }

  private static void check(Jdk jdk, String mode, String... flags) {
    try (Child child =
        Program.named("counting/DenseTasks").on(jdk).flags(flags).agent(mode).start()) {
      Metrics metrics = child.awaitOut("done").scrape();

      // Submitted, then completed, failed, cancelled and rejected.
      assertThat(counts(metrics, "tree")).containsExactly(1 << 18, 1 << 18, 0, 0, 0);
      assertThat(counts(metrics, "actor")).containsExactly(10 * N, 10 * N, 0, 0, 0);
      assertThat(metrics.value("jompt_pool_steals_total", "pool=" + pool(metrics, "allStolen")))
          .isEqualTo(10 * N);
      assertThat(counts(metrics, "forkJoinEndings")).containsExactly(3 * N + 1, 1, N, 2 * N, 0);
      assertThat(counts(metrics, "forkJoinStopped")).containsExactly(N + 1, 1, 0, N, 0);
      assertThat(counts(metrics, "executorEndings"))
          .containsExactly(6 * N + 1, 2 * N + 1, 2 * N, 2 * N, 0);
      assertThat(counts(metrics, "refusing")).containsExactly(N + 6, 1, 0, 5, N);
      assertThat(counts(metrics, "droppingOldest")).containsExactly(2 * N + 6, 1, 0, N + 5, N);
      assertThat(counts(metrics, "timers")).containsExactly(2 * N, N, 0, N, 0);
      assertThat(counts(metrics, "dueAtOnce")).containsExactly(3 * N + 1, N + 1, 0, 2 * N, 0);
      assertThat(counts(metrics, "timersDropped")).containsExactly(N, 0, 0, N, 0);
      assertThat(metrics.value("jompt_task_run_seconds_count", "pool=" + pool(metrics, "tree")))
          .isEqualTo(1 << 18);
      assertThat(metrics.value("jompt_dropped_total", "what=hooks")).isZero();
    }
  }

  private static List<Integer> counts(Metrics metrics, String method) {
    String pool = "pool=" + pool(metrics, method);
    Stream<Double> finished =
        Stream.of("completed", "failed", "cancelled", "rejected")
            .map(outcome -> metrics.sum("jompt_tasks_finished_total", pool, "outcome=" + outcome));
    return Stream.concat(Stream.of(metrics.value("jompt_tasks_submitted_total", pool)), finished)
        .map(Double::intValue)
        .toList();
  }

  private static String pool(Metrics metrics, String method) {
    return metrics.labels("jompt_tasks_submitted_total", "pool").stream()
        .filter(name -> name.startsWith("DenseTasks." + method + "("))
        .findFirst()
        .orElseThrow();
  }
}
