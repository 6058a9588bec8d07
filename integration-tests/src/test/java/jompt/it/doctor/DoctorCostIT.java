package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Test;

/** The doctor's looks fill no heap, read few stacks and change nothing. */
class DoctorCostIT {
  @Test
  void aMillionStagesAreFollowedInANearlyFullHeap() {
    Child jvm =
        fault("DoctorRunsHeapOut")
            .flags("-Xmx96m", "-XX:+ExitOnOutOfMemoryError")
            .agent("port=off", "stall=500ms")
            .args(5_000)
            .run();
    assertThat(jvm.succeeded().out()).contains("app done");
  }

  @Test
  void failuresAreNotKept() {
    Child jvm =
        fault("FailuresFillHeap").flags("-Xmx64m").agent("port=off").args(1_000_000, 300).run();
    assertThat(jvm.succeeded().out()).startsWith("0 of 300 tasks");
  }

  @Test
  void aTaskAtTheEndOfAMillionIsFound() {
    try (Child jvm = fault("DeepQueueStarves").flags("-Xmx256m").args(1_000_000).start()) {
      assertThat(Found.byDoctor(jvm.awaitOut("PID")))
          .extracting(Found::kind)
          .containsExactly("pool_starvation");
    }
  }

  @Test
  void fewOfManyWaitersHaveTheirStacksReadAndTheListingHasThemAll() {
    try (Child jvm =
        Program.named("doctor/ManyWaiters")
            .on(Jdk.all().get(0))
            .quick()
            .agent("port=off", "stall=1h")
            .start()) {
      jvm.awaitOut("looked");
      assertThat(jvm.printed("waiters")).isEqualTo("300");
      assertThat(jvm.printed("stacks")).isEqualTo("32");
      assertThat(jvm.printed("overridden")).isEqualTo("0");
      assertThat(Cli.run("threads", jvm.pid()).succeeded().out())
          .contains(
              "and 297 more: waiting", "waits for: a CountDownLatch", "at ManyWaiters.waitAtGate(");
    }
  }

  @Test
  void aLookQueuesNoVirtualThreadAgain() {
    Jdk jdk = Jdk.withVirtualThreads().stream().findFirst().orElseGet(() -> Jdk.of(21));
    try (Child jvm =
        Program.named("doctor/CarrierPinned")
            .on(jdk)
            .quick()
            .flags(
                "-Djdk.virtualThreadScheduler.parallelism=1",
                "-Djdk.virtualThreadScheduler.maxPoolSize=1")
            .start()) {
      jvm.awaitOut("stuck");
      for (int look = 0; look < 2; look++) {
        assertThat(Found.byDoctor(jvm))
            .filteredOn(found -> found.kind().equals("pool_at_limit"))
            .singleElement()
            .extracting(Found::message)
            .asString()
            .startsWith("1 virtual thread waits")
            .contains("loadSettings");
      }
    }
  }

  private static Jvm fault(String name) {
    return Program.named("scenarios/faults/" + name).on(Jdk.newest()).quick();
  }
}
