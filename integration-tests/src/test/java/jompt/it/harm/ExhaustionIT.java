package jompt.it.harm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Metrics;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The application runs out of stack, heap or disk, or makes garbage without end. */
class ExhaustionIT {
  private static final long MEGABYTE = 1 << 20;

  @OnEachJdk
  void anOverflowInsideAHookLeavesLocksAndTheModelConsistent(Jdk jdk) {
    survives(jdk, "metrics", "stack");
    survives(jdk, "profile", "stack");
  }

  @ParameterizedTest
  @ValueSource(strings = {"metrics", "profile"})
  void aFullHeapInsideAHookLeavesLocksAndTheModelConsistent(String mode) {
    // Later JDKs wait for memory inside a timed acquire, so the program would never free it.
    survives(Jdk.of(17), mode, "heap");
  }

  @Test
  void aFullDiskStopsTheFilesAndNotTheApplication() {
    Path full = Path.of("/dev/full");
    Requires.that(Files.isWritable(full), full.toString());

    Child child =
        Program.named("harm/Contends")
            .on(Jdk.current())
            .agent("events=" + full, "trace=" + full)
            .run();

    assertThat(child.succeeded().out()).isEqualTo("sum 499500\n");
    assertThat(child.errLines()).filteredOn(line -> line.contains("/dev/full")).hasSize(2);
    assertThat(child.errLines()).allMatch(line -> line.startsWith("[jompt]"));
  }

  @Test
  void memoryStaysBounded() {
    holdsLittleHeap(Jdk.current(), "metrics");
  }

  @OnEachJdk
  @Tag("long")
  void memoryStaysBoundedWhenProfiling(Jdk jdk) {
    holdsLittleHeap(jdk, "profile");
  }

  private static void survives(Jdk jdk, String mode, String resource) {
    Child child =
        Program.named("harm/Exhausted")
            .on(jdk)
            .flags("-Xmx16m", "-Xss512k", "-XX:+UseSerialGC")
            .agent("mode=" + mode)
            .args(resource)
            .run();

    // The JVM itself reports overflows inside a lock's code, with or without an agent.
    assertThat(child.out().lines().filter(line -> !line.contains("warning")))
        .as("%s", child)
        .containsExactly(
            "had errors true",
            "lock sound true",
            "state WORK_SERIAL",
            "open tasks false",
            "next wait seen",
            "housekeeper alive true");
    assertThat(child.succeeded().err()).doesNotContain("Exception in thread", "Exception: ");
  }

  private static void holdsLittleHeap(Jdk jdk, String mode) {
    Program churn = Program.named("harm/Churn");
    String[] flags = {"-Xmx64m", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0"};
    long bare = Long.parseLong(churn.on(jdk).flags(flags).args(0).run().printed("heap 1"));
    Jvm watched = churn.on(jdk).flags(flags).agent("mode=" + mode).timeout(Duration.ofMinutes(10));
    try (Child child = watched.args(10).start()) {
      Metrics early = child.awaitOut("after 1 rounds").scrape();
      Metrics late = child.pressEnter().awaitOut("after 10 rounds").scrape();
      long afterOne = Long.parseLong(child.succeeded().printed("heap 1")) - bare;
      long afterEleven = Long.parseLong(child.printed("heap 10")) - bare;
      System.out.printf("%s, %s: holds %d, then %d bytes%n", jdk, mode, afterOne, afterEleven);

      assertThat(afterEleven).isLessThan(16 * MEGABYTE).isLessThan(afterOne + MEGABYTE);
      assertThat(late.sum("jompt_tasks_finished_total", "outcome=rejected")).isEqualTo(550_000);
      assertThat(late.sum("jompt_tasks_submitted_total", "pool~Churn.main")).isEqualTo(2_200_001);
      assertThat(late.sum("jompt_pool_queued_tasks", "pool~Churn.main")).isZero();
      late.assertNoCounterFellSince(early);
    }
  }
}
