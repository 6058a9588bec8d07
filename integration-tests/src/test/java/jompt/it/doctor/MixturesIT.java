package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.OnEachJdkWithVirtualThreads;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Test;

/** Hangs that mix constructs. */
class MixturesIT {
  private static final List<String> EITHER_WAY =
      List.of(
          "monitorAndLock lock_deadlock!",
          "lockAndFuture lock_deadlock",
          "monitorAndForkJoin lock_deadlock",
          "twoPools pool_starvation",
          "stageChain pool_starvation",
          "wrappedWorkers pool_starvation",
          "thirdReader lock_deadlock!",
          "endedReader abandoned_lock!",
          "idleOwner abandoned_lock",
          "signalled lock_deadlock!",
          "twoClasses class_init_deadlock!",
          "subclass class_init_deadlock!",
          "mutualJoin join_deadlock!",
          "timedCycle lock_deadlock",
          "closingPool lock_deadlock",
          "taskLeftPhaser barrier_missing_party");

  @OnEachJdk
  void theAgentTellsEachHangApart(Jdk jdk) {
    try (Child jvm = start("Mixtures", jdk, "stall=1s")) {
      jvm.awaitOut("hung");
      Cli.soon()
          .untilAsserted(
              () ->
                  assertThat(Found.verdictsByPrefix(active(Found.servedBy(jvm))))
                      .containsExactlyInAnyOrderElementsOf(
                          eitherWayAnd(
                              "lockAndStage lock_deadlock", "lockAtBarrier lock_deadlock")));
      assertThat(jvm.err()).contains("its task ended without deregistering");
    }
  }

  @OnEachJdk
  void withoutTheAgentDoctorClaimsLessAndSaysWhy(Jdk jdk) {
    try (Child jvm = Program.named("doctor/Mixtures").on(jdk).quick().start()) {
      Child doctor = Cli.run("doctor", jvm.awaitOut("hung").pid(), "--json");

      assertThat(Found.verdictsByPrefix(Found.in(doctor.out())))
          .containsExactlyInAnyOrderElementsOf(
              eitherWayAnd("lockAndStage lock_deadlock", "lockAtBarrier barrier_missing_party"));
      assertThat(doctor.out()).contains("jompt was not watching", "had to be inferred");
    }
  }

  @OnEachJdk
  void whenNoThreadCanRunEvenAMissingSignalIsAProof(Jdk jdk) {
    try (Child jvm = start("Standstill", jdk, "stall=500ms")) {
      Cli.soon()
          .untilAsserted(
              () ->
                  assertThat(Found.verdictsByPrefix(active(Found.servedBy(jvm))))
                      .containsExactlyInAnyOrder(
                          "careless abandoned_lock!",
                          "loader pool_starvation!",
                          "main lock_deadlock!"));
    }
  }

  @OnEachJdkWithVirtualThreads
  void findsHangsAmongManyVirtualThreads(Jdk jdk) {
    try (Child jvm =
        Program.named("doctor/VirtualHangs")
            .on(jdk)
            .agent("stall=500ms")
            .flags("-Djdk.virtualThreadScheduler.parallelism=8")
            .args(10_000)
            .start()) {
      List<String> expected =
          new ArrayList<>(
              List.of(
                  "cycle lock_deadlock!",
                  "join lock_deadlock!",
                  "close lock_deadlock",
                  "monitor lock_deadlock!"));
      expected.add(
          jdk.version() >= 25 ? "monitors lock_deadlock!" : "monitors pinned_virtual_thread");
      Cli.soon()
          .untilAsserted(
              () -> assertThat(Found.verdictsByPrefix(Found.servedBy(jvm))).containsAll(expected));
    }
  }

  @Test
  void aFindingIsLoggedOnceCountedAndClearedWhenTheWaitEnds() {
    try (Child jvm = start("Interruptible", Jdk.current(), "stall=500ms")) {
      jvm.awaitMetrics(
          metrics ->
              assertThat(metrics.value("jompt_findings", "kind=lock_deadlock")).isEqualTo(1));
      assertThat(Found.byDoctor(jvm)).extracting(Found::verdict).containsExactly("lock_deadlock!");

      jvm.pressEnter().awaitOut("broken");

      jvm.awaitMetrics(
          metrics -> assertThat(metrics.value("jompt_findings", "kind=lock_deadlock")).isZero());
      assertThat(Found.servedBy(jvm))
          .singleElement()
          .matches(found -> found.proven() && !found.active());
      assertThat(Found.byDoctor(jvm)).isEmpty();
      assertThat(jvm.succeeded().err()).containsOnlyOnce("lock_deadlock");
    }
  }

  private static Child start(String program, Jdk jdk, String options) {
    return Program.named("doctor/" + program).on(jdk).quick().agent(options).start();
  }

  private static List<Found> active(List<Found> findings) {
    return findings.stream().filter(Found::active).toList();
  }

  private static List<String> eitherWayAnd(String... more) {
    List<String> all = new ArrayList<>(EITHER_WAY);
    all.addAll(List.of(more));
    return all;
  }
}
