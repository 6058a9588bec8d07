package jompt.it.harm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Http;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** jompt stays inside its budget, and neither runs the application's code nor takes its locks. */
class FootprintIT {
  @Test
  void parkedVirtualThreadsDoNotFillTheHeapAndTheirTasksAreStillCounted() {
    Program program = Program.named("scenarios/faults/ManyVirtual");
    Child child =
        program
            .on(Jdk.of(25))
            // A stack that parks before it is compiled takes five times the heap, agent or not.
            // -Xbatch keeps that from depending on how busy the machine is.
            .flags("-Xmx300m", "-Xbatch", "-XX:+ExitOnOutOfMemoryError")
            .agent("report=r.json")
            .args(200_000)
            .run()
            .succeeded();

    JsonNode report = read(child.file("r.json"));
    assertThat(report.at("/dropped/threads").asLong()).isPositive();
    long counted = 0;
    for (JsonNode task : report.get("tasks")) {
      counted += task.get("pool").asText().contains("ManyVirtual") ? task.get("count").asLong() : 0;
    }
    assertThat(counted).isEqualTo(200_000);
  }

  /** With no agent it runs out of heap in about one run in twenty, so one may here too. */
  @Test
  @Tag("long")
  void theyDoNotFillItWhileTheJitIsStillAtWork() {
    long failures =
        IntStream.range(0, 20)
            .mapToObj(
                run ->
                    Program.named("scenarios/faults/ManyVirtual")
                        .on(Jdk.of(25))
                        .flags("-Xmx300m", "-XX:+ExitOnOutOfMemoryError")
                        .agent()
                        .args(200_000))
            .filter(jvm -> jvm.run().exitCode() != 0)
            .count();

    assertThat(failures).isLessThanOrEqualTo(1);
  }

  @OnEachJdk
  void aThreadsNameIsCut(Jdk jdk) {
    Child child =
        Program.named("scenarios/faults/LongThreadName")
            .on(jdk)
            .quick()
            .flags("-Xmx64m")
            .agent("report=r.html,r.txt")
            .args(10_000_000)
            .run()
            .succeeded();

    assertThat(Project.read(child.file("r.txt")))
        .contains("x".repeat(80))
        .doesNotContain("x".repeat(300));
    assertThat(child.file("r.html")).isNotEmptyFile();
  }

  @OnEachJdk
  void aQueueWhoseLockIsStuckHoldsUpNeitherAScrapeNorTheDoctor(Jdk jdk) {
    try (Child child =
        Program.named("scenarios/faults/QueueLockStuck").on(jdk).quick().agent().start()) {
      assertThat(child.awaitOut("stuck").scrape().value("jompt_pool_queued_tasks")).isEqualTo(1);
      assertThat(Command.jompt(jdk, "doctor", child.pid()).run().out()).contains("waitForever");
    }
  }

  @OnEachJdk
  void noMethodIsCalledThatTheApplicationHasOverridden(Jdk jdk) {
    try (Child child =
        Program.named("harm/Overrides")
            .on(jdk)
            .quick()
            .agent("stall=200ms", "mode=profile", "events=e", "trace=t", "report=r.html")
            .start()) {
      child.awaitErr("abandoned_lock").scrape();
      Http.get(child.url("/threads.json"));

      assertThat(child.succeeded().out()).isEqualTo("stuck\n");
      assertThat(child.err()).contains("unobserved_failure");
    }
  }

  private static JsonNode read(Path report) {
    try {
      return new ObjectMapper().readTree(report.toFile());
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
