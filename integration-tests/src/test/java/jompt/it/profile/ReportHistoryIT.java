package jompt.it.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Http;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Program;
import org.assertj.core.data.Offset;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Ranges, bottlenecks and incidents, for programs whose answers are known. They mostly sleep, so
 * they run side by side.
 */
@Isolated("a busy machine leaves few samples")
class ReportHistoryIT {
  private static Child burst;
  private static Child threeWaits;
  private static Child pipeline;
  private static Child trickle;

  @BeforeAll
  static void start() {
    burst = program("scenarios/history/PastBurst").agent().start();
    threeWaits = program("scenarios/history/SlowBehindThreeWaits").agent().start();
    // Only a stack tells a full queue from an empty one, and JDK 17 affords few on a busy machine.
    pipeline = Program.named("history/Pipeline").on(Jdk.newest()).quick().agent().start();
    trickle = program("history/Pipeline").agent().args("trickle").start();
  }

  @AfterAll
  static void stop() {
    Stream.of(burst, threeWaits, pipeline, trickle).filter(Objects::nonNull).forEach(Child::close);
  }

  @Test
  void aRangeBlamesWhoWasGuiltyThen() {
    List<String> instants =
        burst.awaitOut("to 2").out().lines().map(line -> line.split(" ", 2)[1]).toList();
    Instant from = Instant.parse(instants.get(0));
    Instant to = Instant.parse(instants.get(1));

    JsonNode during = report(burst, "?from=" + from + "&to=" + to);
    JsonNode before = report(burst, "?to=" + from.minusSeconds(1));

    assertThat(during.get("wall_seconds").asDouble())
        .isCloseTo(Duration.between(from, to).toMillis() / 1e3, Offset.offset(2.0));
    assertThat(during.at("/locks/0/holders/0/site").asText()).contains("rebuildIndex");
    assertThat(during.at("/locks/0/holders/0/seconds").asDouble())
        .isGreaterThan(0.8 * during.at("/locks/0/wait_seconds").asDouble());
    assertThat(before.at("/locks/0/holders").toString())
        .contains("flushStats")
        .doesNotContain("rebuildIndex");
    burst.awaitErr("hot_lock: ");
  }

  @Test
  void waitingIsFollowedThroughAPermitATaskAndALock() {
    threeWaits.awaitOut("ready");

    Awaitility.await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(
            () -> {
              JsonNode first = report(threeWaits, "").at("/bottlenecks/0");
              assertThat(first.path("site").asText()).contains("signReceipt");
              assertThat(first.path("chain"))
                  .map(link -> link.get("who").asText())
                  .containsExactly("request", "request", "signer");
              assertThat(first.path("message").asText()).contains("semaphore", "lock", "sleeps in");
            });
  }

  @Test
  void aPipelineIsHeldUpByItsSlowStageUnlessItsSourceIsSlower() {
    pipeline.awaitOut("ready");
    trickle.awaitOut("ready");

    Awaitility.await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(
            () -> {
              JsonNode first = report(pipeline, "").at("/bottlenecks/0");
              assertThat(first.path("site").asText()).contains("Pipeline.resize");
              assertThat(first.path("chain"))
                  .map(link -> link.get("who").asText())
                  .containsExactly("reader", "decoder");
            });
    assertThat(report(trickle, "").get("bottlenecks")).isEmpty();
    assertThat(Http.get(trickle.url("/report.txt"))).contains("No bottleneck");
  }

  @Test
  void anIncidentIsReadBackAfterAKill() throws IOException {
    Path folder;
    try (Child child =
        program("scenarios/hangs/LockCycle").agent("stall=1s", "incidents=kept/here").start()) {
      folder = child.file("kept/here");
      Awaitility.await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () -> assertThat(folder).isDirectoryContaining("glob:**lock_deadlock.html"));
      ProcessHandle.of(child.pid()).orElseThrow().destroyForcibly();
      assertThat(child.awaitExit().exitCode()).isEqualTo(137);
    }

    try (Stream<Path> files = Files.list(folder)) {
      Path json =
          files
              .filter(file -> file.toString().endsWith("lock_deadlock.json"))
              .findAny()
              .orElseThrow();
      JsonNode finding = JsonReport.parse(Files.readString(json)).root().at("/findings/0");
      assertThat(finding.get("kind").asText()).isEqualTo("lock_deadlock");
      assertThat(finding.get("until").isNull()).isTrue();
      assertThat(finding.at("/stacks/0/stack").toString()).contains("LockCycle.");
    }
  }

  private static Jvm program(String name) {
    return Program.named(name).on(Jdk.current()).quick();
  }

  private static JsonNode report(Child child, String query) {
    return JsonReport.parse(Http.get(child.url("/report.json" + query))).root();
  }
}
