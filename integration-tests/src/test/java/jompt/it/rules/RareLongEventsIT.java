package jompt.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.parallel.Isolated;

/** A busy machine may stretch a short event too, so these are lower bounds. */
@Isolated
class RareLongEventsIT {
  private static final int LONG_ONES = 10;

  @OnEachJdk
  void samplingMissesNoLongTaskOrWait(Jdk jdk) {
    try (Child child = Program.named("counting/RareLongEvents").on(jdk).agent().start()) {
      Metrics metrics = child.awaitOut("done").scrape();

      assertThat(longerThan(metrics, "jompt_task_run_seconds", "0.01", "pool~.forkJoin("))
          .isGreaterThanOrEqualTo(LONG_ONES);
      assertThat(longerThan(metrics, "jompt_task_run_seconds", "0.01", "pool~.executor("))
          .isGreaterThanOrEqualTo(LONG_ONES);
      assertThat(longerThan(metrics, "jompt_barrier_wait_seconds", "0.001", "barrier~.phaser("))
          .isGreaterThanOrEqualTo(LONG_ONES);
      assertThat(longerThan(metrics, "jompt_lock_wait_seconds", "0.001", "lock~.lock("))
          .isEqualTo(LONG_ONES);
    }
  }

  private static double longerThan(Metrics metrics, String name, String seconds, String filter) {
    return metrics.value(name + "_count", filter)
        - metrics.value(name + "_bucket", filter, "le=" + seconds);
  }
}
