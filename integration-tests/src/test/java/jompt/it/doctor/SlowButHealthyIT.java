package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Waits that only look like hangs. */
@Isolated("the doctor must look while the waits last")
class SlowButHealthyIT {
  @Test
  void provesNothingAboutWaitsThatEndByThemselves() {
    Crowd.onEachJdk(SlowButHealthyIT::check);
  }

  private static void check(Jdk jdk) {
    Child jvm =
        Program.named("doctor/SlowButHealthy")
            .on(jdk)
            .quick()
            .agent("stall=500ms", "report=report.json")
            .run();
    assertThat(Found.in(Project.read(jvm.succeeded().file("report.json"))))
        .noneMatch(Found::proven)
        .noneMatch(Found::active)
        .extracting(Found::kind)
        .as("the doctor did look")
        .contains("pool_starvation", "lock_deadlock", "abandoned_lock", "barrier_missing_party");
  }
}
