package jompt.it.harm;

import static org.assertj.core.api.Assertions.assertThat;

import jompt.it.harness.Child;
import jompt.it.harness.Jcmd;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Metrics;
import jompt.it.harness.OnEachJdkWithVirtualThreads;
import jompt.it.harness.Program;

/**
 * Parked virtual threads take little memory, and are counted as if they had their whole records.
 */
class SleepingCrowdIT {
  private static final int OF_EACH_KIND = 10_000;
  private static final String POOL = "pool~SleepingCrowd";

  @OnEachJdkWithVirtualThreads
  void eachTakesAtMost128BytesAndKeepsItsStateItsTimeAndItsTask(Jdk jdk) {
    try (Child child = crowd(jdk, "-Xmx4g").start()) {
      assertThat(child.awaitOut("lonerWaits").printed("lonerWaits")).isEqualTo("true");
      child.awaitMetrics(
          metrics -> {
            for (String state : new String[] {"wait_latch", "wait_taskwait", "wait_sleep"}) {
              assertThat(metrics.sum("jompt_threads", POOL, "state=" + state))
                  .isEqualTo(OF_EACH_KIND);
              assertThat(metrics.sum("jompt_state_seconds_total", POOL, "state=" + state))
                  .isPositive();
            }
            assertThat(metrics.sum("jompt_threads", "pool=loner", "state=wait_latch")).isOne();
          });
      assertThat(bytesOfTheModel(jdk, child) / (3 * OF_EACH_KIND)).isBetween(16L, 128L);
      Metrics parked = child.scrape();
      assertThat(parked.text()).as("the JVM's own timer").doesNotContain("delayScheduler");

      child.pressEnter();
      child.awaitMetrics(
          metrics ->
              assertThat(metrics.sum("jompt_threads", POOL, "state=wait_lock"))
                  .isEqualTo(2 * OF_EACH_KIND));
      Metrics ended = awaitOutcomes(child);
      ended.assertNoCounterFellSince(parked);
      assertThat(ended.sum("jompt_dropped_total", "what=threads")).isZero();
      // No task has lasted less long than its thread had waited by the first scrape.
      assertThat(ended.sum("jompt_task_run_seconds_sum", POOL))
          .isGreaterThan(parked.sum("jompt_state_seconds_total", POOL, "state~wait_"));
    }
  }

  @OnEachJdkWithVirtualThreads
  void thoseThatWakeToAFullBudgetAreDroppedButTheirTasksAreCounted(Jdk jdk) {
    try (Child child = crowd(jdk, "-Xmx300m").start()) {
      child.awaitOut("lonerWaits");
      double droppedBefore = child.scrape().sum("jompt_dropped_total", "what=threads");

      child.pressEnter();
      child.awaitMetrics(
          metrics ->
              assertThat(metrics.sum("jompt_dropped_total", "what=threads"))
                  .isGreaterThan(droppedBefore));
      awaitOutcomes(child);
    }
  }

  private static Metrics awaitOutcomes(Child child) {
    child.pressEnter().awaitOut("closed");
    child.awaitMetrics(
        metrics -> {
          for (String outcome : new String[] {"completed", "failed", "cancelled"}) {
            assertThat(metrics.sum("jompt_tasks_finished_total", POOL, "outcome=" + outcome))
                .as(outcome)
                .isEqualTo(OF_EACH_KIND);
          }
          assertThat(metrics.sum("jompt_tasks_submitted_total", POOL)).isEqualTo(3 * OF_EACH_KIND);
          assertThat(metrics.sum("jompt_threads", POOL)).isZero();
        });
    return child.scrape();
  }

  private static long bytesOfTheModel(Jdk jdk, Child child) {
    return Jcmd.run(jdk, child, "GC.class_histogram")
        .lines()
        .filter(line -> line.contains(" jompt."))
        .mapToLong(line -> Long.parseLong(line.strip().split("\\s+", -1)[2]))
        .sum();
  }

  private static Jvm crowd(Jdk jdk, String heap) {
    return Program.named("harm/SleepingCrowd")
        .on(jdk)
        .quick()
        .flags(heap)
        .agent()
        .args(OF_EACH_KIND);
  }
}
