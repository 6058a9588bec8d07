package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Isolated;

/** The scenarios that hang, each with the answer that its first comment states. */
@Isolated("nine JVMs that start at once would starve another test")
class ScenariosIT {
  private static final List<Answer> HANGS =
      List.of(
          new Answer(
              "LockCycle",
              "lock_deadlock!",
              List.of("main", "refund"),
              "LockCycle.java:11",
              "LockCycle.java:13"),
          new Answer(
              "PoolWaitsOnItself",
              "pool_starvation!",
              List.of("pool-1-thread-1", "pool-1-thread-2"),
              "loadPage",
              "2 queued tasks"),
          new Answer(
              "OwnerDied",
              "abandoned_lock!",
              List.of("reconnect", "main"),
              "\"reconnect\" has ended"),
          new Answer(
              "BarrierLargerThanPool",
              "pool_starvation!",
              List.of("pool-1-thread-1", "pool-1-thread-2"),
              "2 of 3 parties"),
          new Answer(
              "StreamInInitializer",
              "class_init_deadlock!",
              List.of("main"),
              "class StreamInInitializer$Table"),
          new Answer(
              "ReadLockUpgrade", "lock_upgrade!", List.of("main"), "while holding its read lock"),
          new Answer(
              "ReaderBehindWriter",
              "lock_deadlock!",
              List.of("main", "lookup", "reload"),
              "queued behind \"reload\""),
          new Answer(
              "CommonPoolBlocked",
              "blocked_workers",
              List.of(),
              "the common pool",
              "CommonPoolBlocked.poll",
              "1 task"),
          new Answer("PhaserPartyLeft", "barrier_missing_party!", List.of("main"), "in phase 1"));

  @OnEachJdk
  void theAgentExplainsEach(Jdk jdk) {
    try (Crowd hung =
        new Crowd(
            Answer.programsOf(HANGS),
            name -> Program.named("scenarios/hangs/" + name).on(jdk).agent("stall=1s"))) {
      for (Answer answer : HANGS) {
        Child jvm = hung.get(answer.program()).awaitErr("Advice: ");
        Cli.soon().untilAsserted(() -> answer.check(Found.servedBy(jvm)));
      }
      assertThat(hung.get("PhaserPartyLeft").err())
          .contains("\"upload-0\" arrived in phase 0 and ended without deregistering");
      assertThat(hung.get("LockCycle").err())
          .contains("ReentrantLock from LockCycle.main(LockCycle.java:8)");
      for (Answer answer : HANGS) {
        assertThat(hung.get(answer.program()).errLines())
            .as("the start line, and the finding once")
            .hasSize(2);
      }
    }
  }

  @OnEachJdk
  void doctorExplainsEachHangOfAJvmThatNeverHadTheAgent(Jdk jdk) {
    try (Crowd hung =
        new Crowd(
            Answer.programsOf(HANGS), name -> Program.named("scenarios/hangs/" + name).on(jdk))) {
      List<Runnable> checks = new ArrayList<>();
      for (Answer answer : HANGS) {
        checks.add(
            () ->
                Cli.soon()
                    .untilAsserted(() -> answer.check(Found.byDoctor(hung.get(answer.program())))));
      }
      Crowd.runAll(checks);
    }
  }

  @Tag("long")
  @OnEachJdk
  void doctorExplainsEachHangOfAJvmThatWasAttachedAfterIt(Jdk jdk) {
    try (Crowd hung =
        new Crowd(
            Answer.programsOf(HANGS), name -> Program.named("scenarios/hangs/" + name).on(jdk))) {
      for (Answer answer : HANGS) {
        Child jvm = hung.get(answer.program());
        Cli.soon().until(() -> !Found.byDoctor(jvm).isEmpty());
        Cli.run("attach", jvm.pid(), "port=off,stall=1s").succeeded();
        answer.check(Found.byDoctor(jvm));
        Cli.run("detach", jvm.pid()).succeeded();
      }
    }
  }
}
