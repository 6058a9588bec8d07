package jompt.it.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Test;

class FourConstructsIT {
  private static final Program PROGRAM = Program.named("scenarios/measured/FourConstructs");
  private static final double ROUNDING = 0.001;
  private static final String POOL = "pool~FourConstructs.main";

  @OnEachJdk
  void givesItsStatedAnswersInTheDefaultMode(Jdk jdk) {
    givesItsStatedAnswers(jdk, "metrics");
  }

  @OnEachJdk
  void givesTheSameAnswersWhenProfiled(Jdk jdk) {
    givesItsStatedAnswers(jdk, "profile");
  }

  @Test
  void statesModeHasStatesAndNoCounts() {
    try (Child child =
        PROGRAM.on(Jdk.newest()).quick().agent("mode=states").args(100, "timed").start()) {
      Metrics metrics = child.awaitOut("done 256").scrape();

      assertThat(metrics.value("jompt_state_seconds_total", "pool=waiter", "state=wait_lock"))
          .isBetween(atLeast(child), atMost(child));
      assertThat(metrics.text()).doesNotContain("jompt_task", "jompt_lock", "jompt_barrier");
    }
  }

  private static void givesItsStatedAnswers(Jdk jdk, String mode) {
    try (Child child = PROGRAM.on(jdk).quick().agent("mode=" + mode).args(100, "timed").start()) {
      child.awaitOut("done 256").awaitMetrics(metrics -> assertAnswers(metrics, child));

      assertThat(child.terminate().errLines()).singleElement().asString().contains("watching");
    }
  }

  private static void assertAnswers(Metrics metrics, Child child) {
    assertThat(metrics.value("jompt_region_seconds_count", "site~FourConstructs.main")).isOne();
    // The 255 forked tasks, and the root that invoke submits.
    assertThat(metrics.value("jompt_tasks_submitted_total", POOL)).isEqualTo(256);
    assertThat(metrics.value("jompt_tasks_finished_total", POOL, "outcome=completed"))
        .isEqualTo(256);
    assertThat(metrics.value("jompt_task_run_seconds_count", POOL)).isEqualTo(256);
    assertThat(metrics.value("jompt_pool_queued_tasks", POOL)).isZero();

    assertThat(metrics.value("jompt_barrier_phases_total", "kind=cyclic_barrier")).isEqualTo(20);
    assertThat(metrics.value("jompt_barrier_wait_seconds_count", "kind=cyclic_barrier"))
        .isEqualTo(3 * 20);
    assertThat(metrics.value("jompt_barrier_phases_total", "kind=phaser")).isEqualTo(30);
    assertThat(metrics.value("jompt_barrier_wait_seconds_count", "kind=phaser")).isEqualTo(3 * 30);

    assertThat(metrics.value("jompt_lock_wait_seconds_count", "lock~FourConstructs")).isOne();
    double waited = metrics.value("jompt_lock_wait_seconds_sum", "lock~FourConstructs");
    assertThat(waited).isBetween(atLeast(child), atMost(child));
    assertThat(metrics.value("jompt_lock_blame_seconds_total", "site~FourConstructs.main"))
        .isBetween(atLeast(child), waited + ROUNDING);

    assertThat(metrics.value("jompt_threads", "pool=main", "state=wait_sleep")).isOne();
    assertThat(metrics.series("jompt_rule_active"))
        .isNotEmpty()
        .allMatch(rule -> rule.value() == 1);
  }

  /** By the holder's clock, from when it saw the waiter parked until it let go. */
  private static double atLeast(Child child) {
    return Long.parseLong(child.printed("heldNanos")) / 1e9 - ROUNDING;
  }

  /** By the waiter's clock, around its call. */
  private static double atMost(Child child) {
    return Long.parseLong(child.printed("waitedNanos")) / 1e9 + ROUNDING;
  }
}
