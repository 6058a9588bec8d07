package jompt.it.conformance;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;

/** Executors, futures and every kind of wait appear in the default mode's metrics. */
class ConstructMetricsIT {
  private static final Map<String, String> STATE_OF_THREAD =
      Map.ofEntries(
          entry("reader", "wait_lock"),
          entry("stamped", "wait_lock"),
          entry("monitor", "wait_critical"),
          entry("object-wait", "wait_condition"),
          entry("latch", "wait_latch"),
          entry("semaphore", "wait_semaphore"),
          entry("future-task", "wait_taskwait"),
          entry("stage", "wait_taskwait"),
          entry("join", "wait_taskwait"),
          entry("termination", "wait_taskgroup"),
          entry("park", "wait_park"),
          entry("accept", "wait_io"),
          entry("sleep", "wait_sleep"));

  @OnEachJdk
  void everyConstructIsCounted(Jdk jdk) {
    try (Child child =
        Program.named("conformance/EveryConstruct").on(jdk).quick().agent().start()) {
      child.awaitOut("holding").awaitMetrics(ConstructMetricsIT::assertStates);
      child.pressEnter().awaitMetrics(ConstructMetricsIT::assertLocks);

      Metrics metrics = child.scrape();
      assertThat(outcomes(metrics, "threadPool")).containsExactly(5, 2, 3, 1);
      assertThat(outcomes(metrics, "scheduledPool")).containsExactly(3, 1, 0, 0);
      assertThat(outcomes(metrics, "stagePool")).containsExactly(2, 1, 0, 0);
      assertThat(metrics.value("jompt_tasks_submitted_total", "pool~threadPool")).isEqualTo(11);
      assertThat(metrics.value("jompt_region_seconds_count", "site~threadPool")).isEqualTo(1);
      assertThat(metrics.series("jompt_rule_active"))
          .isNotEmpty()
          .allMatch(rule -> rule.value() == 1);
      child.succeeded();
    }
  }

  private static void assertStates(Metrics metrics) {
    STATE_OF_THREAD.forEach(
        (thread, state) -> {
          String[] labels = {"pool=" + thread, "state=" + state};
          assertThat(metrics.value("jompt_threads", labels)).as(thread).isEqualTo(1);
          assertThat(metrics.value("jompt_state_seconds_total", labels)).as(thread).isPositive();
        });
  }

  private static void assertLocks(Metrics metrics) {
    for (String lock : List.of("lock~readWriteLock", "lock~stampedLock")) {
      assertThat(metrics.value("jompt_lock_wait_seconds_count", lock)).as(lock).isEqualTo(1);
      assertThat(metrics.value("jompt_lock_blame_seconds_total", lock, "site~EveryConstruct.main"))
          .as(lock)
          .isPositive();
    }
  }

  private static List<Integer> outcomes(Metrics metrics, String pool) {
    return Stream.of("completed", "failed", "cancelled", "rejected")
        .map(
            outcome ->
                metrics.sum("jompt_tasks_finished_total", "pool~" + pool, "outcome=" + outcome))
        .map(Double::intValue)
        .toList();
  }
}
