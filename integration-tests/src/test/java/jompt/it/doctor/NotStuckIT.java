package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.OnEachJdkWithVirtualThreads;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Programs that look stuck and are not. */
class NotStuckIT {
  private static final List<String> END_BY_THEMSELVES =
      List.of("DelayedFallback", "HedgedFuture", "KeepAlivePhaser", "SweptFuture");
  private static final List<String> HEALTHY =
      List.of(
          "scenarios/healthy/BusyPoolColdStart",
          "scenarios/healthy/IdleNetty",
          "scenarios/healthy/SlowUploader",
          "doctor/QuietService");

  @Test
  void whatEndsByItselfGetsNoProof() {
    checkFalseProofs(Jdk.newest());
  }

  @Test
  void healthyProgramsGetNoFinding() {
    checkHealthy(Jdk.newest());
  }

  @Tag("long")
  @OnEachJdk
  void theSameOnEachJdk(Jdk jdk) {
    checkFalseProofs(jdk);
    checkHealthy(jdk);
  }

  private static void checkFalseProofs(Jdk jdk) {
    try (Crowd jvms =
        new Crowd(
            END_BY_THEMSELVES,
            name ->
                Program.named("scenarios/false-proofs/" + name)
                    .on(jdk)
                    .agent("port=off", "stall=500ms"))) {
      List<String> lines =
          END_BY_THEMSELVES.stream()
              .flatMap(name -> jvms.get(name).awaitOut("FINISHED").agentLines().stream())
              .toList();
      assertThat(lines)
          .noneMatch(line -> line.contains("(proven)"))
          .as("the doctor did look")
          .anyMatch(line -> line.contains("pool_starvation"));
    }
  }

  private static void checkHealthy(Jdk jdk) {
    try (Crowd jvms =
        new Crowd(HEALTHY, name -> Program.named(name).on(jdk).agent("port=off", "stall=2s"))) {
      Crowd.runAll(
          HEALTHY.stream()
              .<Runnable>map(
                  name ->
                      () -> {
                        Child jvm = jvms.get(name).awaitOut("ready");
                        // The command looks for a second or two, while the agent's own rounds go
                        // on.
                        assertThat(Found.byDoctor(jvm)).as(name).isEmpty();
                        assertThat(Found.byDoctor(jvm)).as(name).isEmpty();
                      })
              .toList());
    }
  }

  @Tag("long")
  @OnEachJdkWithVirtualThreads
  void aRingOfVirtualThreadsIsNeitherPinnedNorProven(Jdk jdk) {
    try (Child jvm =
        Program.named("scenarios/faults/VirtualRing")
            .on(jdk)
            .agent("port=off", "stall=200ms")
            .args(20)
            .start()) {
      assertThat(jvm.succeeded().agentLines())
          .anyMatch(line -> line.contains("barrier_missing_party"))
          .noneMatch(line -> line.contains("(proven)") || line.contains("pinned_virtual_thread"));
    }
  }

  @Tag("long")
  @Test
  void aQueueThatFillsAndEmptiesDoesNotGrow() {
    Child jvm =
        Program.named("scenarios/faults/NestedQueueGrowth")
            .on(Jdk.newest())
            .flags("-Xss256m")
            .agent("port=off", "mode=profile")
            .timeout(Duration.ofMinutes(3))
            .run();
    assertThat(jvm.succeeded().err()).doesNotContain("queue_growth");
  }
}
