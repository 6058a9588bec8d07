package jompt.it.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.OnEachJdkWithVirtualThreads;
import jompt.it.harness.Program;
import jompt.it.harness.SelfScraping;

/** Submitted tasks equal those that have finished, wait or run, and each has its true outcome. */
class TaskOutcomesIT {
  private static final String FINISHED = "jompt_tasks_finished_total";

  @OnEachJdk
  void eachTaskHasItsTrueOutcome(Jdk jdk) {
    Child child = SelfScraping.run("scenarios/faults/TaskOutcomes", jdk);
    Metrics metrics = SelfScraping.printedBy(child);

    assertThat(countsOf(metrics, "returnsLate")).isEqualTo("1 submitted, 1 completed");
    assertThat(countsOf(metrics, "allThrow")).isEqualTo("3 submitted, 3 failed");
    assertThat(countsOf(metrics, "clearsItsQueue"))
        .isEqualTo("6 submitted, 1 completed, 5 cancelled");
    assertThat(metrics.value("jompt_pool_queued_tasks", "pool~schedulesAhead")).isZero();
    assertThat(child.agentLines())
        .filteredOn(line -> line.contains("unobserved_failure"))
        .hasSize(2);
    assertThat(child.err()).contains("stage on a done future", "action threw");
  }

  @OnEachJdk
  void aTaskThatItsHandlerQueuesAfterAllIsNotRejected(Jdk jdk) {
    Metrics metrics =
        SelfScraping.printedBy(SelfScraping.run("scenarios/faults/RequeueingHandler", jdk));

    assertThat(countsOf(metrics, "RequeueingHandler")).isEqualTo("100 submitted, 100 completed");
  }

  @OnEachJdkWithVirtualThreads
  void invokeAnyHasOneWinnerAndAClosedExecutorRejects(Jdk jdk) {
    Metrics metrics =
        SelfScraping.printedBy(SelfScraping.run("scenarios/faults/VirtualOutcomes", jdk));
    List<Metrics.Sample> completed =
        metrics.series(FINISHED, "outcome=completed", "pool~VirtualOutcomes");

    assertThat(completed)
        .filteredOn(pool -> pool.value() > 0)
        .hasSize(3)
        .allMatch(pool -> pool.value() == 1);
    assertThat(metrics.sum(FINISHED, "outcome=rejected")).isEqualTo(5);
    assertThat(metrics.sum(FINISHED, "pool~VirtualOutcomes"))
        .isEqualTo(metrics.sum("jompt_tasks_submitted_total", "pool~VirtualOutcomes"))
        .isEqualTo(35);
  }

  @OnEachJdk
  void timersThatLingerAreCountedOnceAndCrowdOutNoOtherTask(Jdk jdk) {
    try (Child child =
        Program.named("counting/LingeringTimers")
            .on(jdk)
            .quick()
            .flags("-Xmx64m")
            .agent()
            .start()) {
      child
          .awaitOut("done")
          .awaitMetrics(
              metrics ->
                  assertThat(countsOf(metrics, "fillsTheQueueItself"))
                      .isEqualTo("2 submitted, 2 completed"));

      Metrics metrics = child.scrape();
      assertThat(countsOf(metrics, "cancelsAllButOne")).isEqualTo("101 submitted, 100 cancelled");
      assertThat(metrics.value("jompt_tasks_submitted_total", "pool~setsThousands"))
          .isEqualTo(30_000);
      assertThat(metrics.value("jompt_task_queue_seconds_sum", "pool~queuesBehindAnother"))
          .isGreaterThanOrEqualTo(0.3);
    }
  }

  @OnEachJdk
  void poolsThatAreUsedOddlyBalanceToo(Jdk jdk) {
    try (Child child = Program.named("counting/OddPools").on(jdk).agent().start()) {
      double queuedSeconds =
          Long.parseLong(child.awaitOut("queued_millis=").printed("queued_millis")) / 1e3;

      child.awaitMetrics(
          metrics -> {
            assertThat(countsOf(metrics, "fillsTheQueueItself"))
                .isEqualTo("11 submitted, 11 completed");
            assertThat(countsOf(metrics, "cancelsWhatItRefuses"))
                .isEqualTo("4 submitted, 1 completed, 3 rejected");
            assertThat(countsOf(metrics, "failsItsOwnFuture")).isEqualTo("1 submitted, 1 failed");
            assertThat(metrics.value("jompt_task_queue_seconds_sum", "pool~queuesOneRunnableOften"))
                .isCloseTo(queuedSeconds, withinPercentage(10));
          });
    }
  }

  @OnEachJdk
  void workersFromBeforeASecondAttachCountEachTaskOnce(Jdk jdk) {
    try (Child child =
        Program.named("scenarios/faults/CountAfterReattach").on(jdk).quick().start()) {
      Command.jompt(jdk, "attach", child.awaitOut("ready").pid(), "port=off").run().succeeded();
      Command.jompt(jdk, "detach", child.pressEnter().awaitOut("round 1").pid()).run().succeeded();
      Command.jompt(jdk, "attach", child.pid(), "port=0").run().succeeded();

      child
          .pressEnter()
          .awaitOut("round 2")
          .awaitMetrics(
              metrics ->
                  assertThat(countsOf(metrics, "CountAfterReattach"))
                      .isEqualTo("1000 submitted, 1000 completed"));
    }
  }

  private static String countsOf(Metrics metrics, String pool) {
    StringBuilder counts =
        new StringBuilder(
            (long) metrics.sum("jompt_tasks_submitted_total", "pool~" + pool) + " submitted");
    for (String outcome : List.of("completed", "failed", "cancelled", "rejected")) {
      long tasks = (long) metrics.sum(FINISHED, "pool~" + pool, "outcome=" + outcome);
      counts.append(tasks == 0 ? "" : ", " + tasks + " " + outcome);
    }
    return counts.toString();
  }
}
