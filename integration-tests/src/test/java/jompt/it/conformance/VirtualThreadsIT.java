package jompt.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.OnEachJdkWithVirtualThreads;
import jompt.it.harness.Program;
import jompt.it.order.OrderChecker;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** 100,000 virtual threads that contend on a lock finish, and their waits are counted. */
class VirtualThreadsIT {
  private static final int THREADS = 100_000;

  static Stream<Arguments> watchingModes() {
    return Jdk.withVirtualThreads().stream()
        .flatMap(
            jdk -> Stream.of("states", "metrics", "profile").map(mode -> Arguments.of(jdk, mode)));
  }

  @ParameterizedTest(name = "{0}, {1}", allowZeroInvocations = true)
  @MethodSource("watchingModes")
  void theMetricsCountEachWait(Jdk jdk, String mode) {
    try (Child child = crowd(jdk).agent("mode=" + mode).start()) {
      child.awaitOut("queued");
      child.awaitMetrics(
          metrics ->
              assertThat(metrics.sum("jompt_threads", "state=wait_lock")).isEqualTo(THREADS));

      child.pressEnter().awaitOut("entered " + THREADS);

      child.awaitMetrics(
          metrics -> {
            assertThat(metrics.sum("jompt_threads", "state=wait_lock")).isZero();
            assertThat(metrics.sum("jompt_state_seconds_total", "state=wait_lock")).isPositive();
            if (!mode.equals("states")) {
              assertThat(
                      metrics.value("jompt_lock_wait_seconds_count", "lock~VirtualCrowd.<clinit>"))
                  .isEqualTo(THREADS);
              assertThat(
                      metrics.sum(
                          "jompt_tasks_finished_total", "pool~VirtualCrowd", "outcome=completed"))
                  .isEqualTo(THREADS);
            }
          });
      child.succeeded();
    }
  }

  @OnEachJdkWithVirtualThreads
  void theyFinishWithTheAgentOff(Jdk jdk) {
    assertThat(crowd(jdk).agent("mode=off").run().succeeded().out()).contains("entered " + THREADS);
  }

  @OnEachJdkWithVirtualThreads
  void theEventLogHasEachWait(Jdk jdk) throws IOException {
    Child child = crowd(jdk).agent("events=events.jsonl").run().succeeded();

    assertThat(child.out()).contains("entered " + THREADS);
    assertThat(OrderChecker.check(child.file("events.jsonl")).counts())
        .containsEntry("task_create", THREADS)
        .hasEntrySatisfying(
            "wait wait_lock", waits -> assertThat(waits).isBetween(THREADS, THREADS + 100));
    Files.delete(child.file("events.jsonl"));
  }

  /**
   * The heap is one whose budget has room for them all. Copying their stacks would take seconds.
   */
  private static Jvm crowd(Jdk jdk) {
    return Program.named("conformance/VirtualCrowd").on(jdk).flags("-Xmx6g", "-Xms2g", "-Xmn1g");
  }
}
