package jompt.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import jompt.it.order.LogEvent;
import jompt.it.order.OrderChecker;
import org.junit.jupiter.api.Test;

/** An event log that begins or ends while the application is in the middle of everything. */
class CutShortIT {
  private static final Program BUSY = Program.named("conformance/NeverAtRest");
  private static final int ENOUGH_BYTES = 500_000;

  @OnEachJdk
  void theOrderHoldsUpToADetachAndFromAnAttachToTheExit(Jdk jdk) {
    try (Child child = BUSY.on(jdk).agent("port=off", "events=first.jsonl").start()) {
      Path first = child.awaitOut("busy").file("first.jsonl");
      Path second = child.file("second.jsonl");

      awaitEnough(first);
      Command.jompt(jdk, "detach", child.pid()).run().succeeded();
      Command.jompt(jdk, "attach", child.pid(), "port=off,events=" + second).run().succeeded();
      awaitEnough(second);
      child.succeeded();

      for (Path log : List.of(first, second)) {
        assertThat(OrderChecker.check(log).counts())
            .containsKeys("parallel_begin", "work single_executor", "nest_lock", "task_create");
      }
      assertThat(child.err()).doesNotContain("Exception");
    }
  }

  @Test
  void aFileThatCannotGrowEndsWithTruncatedAndTheApplicationRunsOn() {
    Command java =
        Command.of(Requires.program("sh"), "-c", "ulimit -f 400 && exec \"$@\"", "sh")
            .args(Jdk.current().tool("java"), "-javaagent:" + Project.JAR + "=port=off,events=log")
            .args("-cp", BUSY.joinedClassPath(), BUSY.mainClass());

    try (Child child = java.start()) {
      child.awaitErr("log is truncated").succeeded();

      assertThat(child.out()).isEqualTo("busy\nleaving\n");
      assertThat(Project.read(child.file("log")).lines().map(line -> LogEvent.parse(line).name()))
          .hasSizeGreaterThan(500)
          .containsOnlyOnce("truncated")
          .endsWith("truncated");
    }
  }

  private static void awaitEnough(Path log) {
    await().atMost(Duration.ofMinutes(1)).until(() -> log.toFile().length() > ENOUGH_BYTES);
  }
}
