package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;

/** Faults that stop no thread. None of these tests lowers {@code stall}. */
class SilentFaultsIT {
  @OnEachJdk
  void findsEachFaultWhileTheJvmRunsAndNothingInTheHealthyCode(Jdk jdk) {
    try (Crowd jvms =
        new Crowd(
            List.of("metrics", "profile"),
            mode ->
                Program.named("doctor/SilentFaults")
                    .on(jdk)
                    .agent("mode=" + mode, "report=report.json"))) {
      List<String> faults =
          new ArrayList<>(
              List.of(
                  "compensation_storm storm",
                  "leaked_pool poolForEachRequest",
                  "unobserved_failure lostStage"));
      check(jvms.get("metrics"), faults);
      faults.add("lock_order_inversion inversion");
      check(jvms.get("profile"), faults);
    }
  }

  private static void check(Child jvm, List<String> faults) {
    jvm.awaitOut("done")
        .awaitErr("unobserved_failure")
        .awaitErr("leaked_pool")
        .pressEnter()
        .succeeded();
    assertThat(Found.in(Project.read(jvm.file("report.json"))))
        .extracting(
            found ->
                found.kind()
                    + " "
                    + found
                        .sites()
                        .get(0)
                        .replaceAll("SilentFaults\\.(?:lambda\\$)?(\\w+?)[$(].*", "$1"))
        .containsExactlyInAnyOrderElementsOf(faults);
  }

  @Test
  void namesThePoolThatKeepsTheJvmFromExiting() {
    try (Child jvm = Program.named("doctor/ForgottenPool").on(Jdk.current()).agent().start()) {
      assertThat(jvm.awaitErr("Advice").err())
          .contains("leaked_pool", "ForgottenPool.java:6", "keep the JVM from exiting");
    }
  }

  @Test
  void aMaximumThatCannotBeReachedIsLoggedWhileTasksStillFinish() {
    try (Child child =
        Program.named("doctor/NeverGrows").on(Jdk.current()).quick().agent("stall=1s").start()) {
      assertThat(child.awaitErr("pool_at_limit").err()).contains("corePoolSize is 1");
    }
  }
}
