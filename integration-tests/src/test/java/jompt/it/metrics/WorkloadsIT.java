package jompt.it.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.function.BiConsumer;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real libraries compute the same with the agent, and its counts agree with their own. */
@Tag("foreign")
class WorkloadsIT {
  /** These can be true of a short run on a busy machine, which mostly loads classes. */
  private static final String SLOWNESS =
      "\\[jompt] (short_of_cores|serial_code|barrier_imbalance|hot_lock):.*";

  @Test
  void webGraph() {
    // Each visit trips the barrier once for each level, and once more to find nothing left.
    check(
        "WebGraphBfs",
        2,
        (child, metrics) ->
            assertThat(metrics.sum("jompt_barrier_phases_total", "kind=cyclic_barrier"))
                .isEqualTo(Double.parseDouble(child.printed("levels")) + 2));
  }

  @Test
  void beam() {
    check("BeamPhaser", 5_000, (child, metrics) -> assertOwnPoolRan(metrics, "BeamPhaser", 2));
  }

  @Test
  void clojure() {
    // Halving a million elements down to at most 512 forks 2,047 times. The root is one more.
    check(
        "ClojureFold",
        2,
        (child, metrics) ->
            assertThat(metrics.value("jompt_tasks_submitted_total", "name=ClojureFold.main"))
                .isEqualTo(2 * 2_048));
  }

  @Test
  void h2AndHikari() {
    check("H2Hikari", 200, (child, metrics) -> assertOwnPoolRan(metrics, "H2Hikari", 6));
  }

  @Test
  void jetty() {
    check(
        "JettyLoad",
        200,
        (child, metrics) -> {
          assertOwnPoolRan(metrics, "JettyLoad", 4);
          assertThat(metrics.labels("jompt_threads", "name"))
              .filteredOn(pool -> pool.startsWith("qtp"))
              .isNotEmpty()
              .noneMatch(pool -> pool.matches(".*\\d.*"));
        });
  }

  @Test
  void pekko() {
    check(
        "PekkoRing",
        2_000,
        (child, metrics) ->
            assertThat(metrics.sum("jompt_tasks_finished_total", "name~pekko", "outcome=completed"))
                .as("each of the 200 actors ran")
                .isGreaterThan(200));
  }

  private static void assertOwnPoolRan(Metrics metrics, String driver, int tasks) {
    String pool = "name=" + driver + ".main";
    assertThat(metrics.value("jompt_tasks_finished_total", pool, "outcome=completed"))
        .isEqualTo(tasks);
    String source = Project.read(Project.PROGRAMS.resolve("workloads/" + driver + ".java"));
    long line = source.substring(0, source.indexOf(".invokeAll(")).lines().count();
    assertThat(
            metrics.value("jompt_region_seconds_count", "site~" + driver + ".java:" + line + ")"))
        .isOne();
  }

  private static void check(String name, int size, BiConsumer<Child, Metrics> expectations) {
    Program driver = Program.named("workloads/" + name);
    String checksum =
        driver.on(Jdk.current()).quick().args(size).run().succeeded().printed("checksum");
    Program waiting = Program.named("monitoring/ThenWait", driver.classPath().toArray(Path[]::new));
    for (Jdk jdk : Jdk.all()) {
      try (Child child = waiting.on(jdk).agent().args(name, size).start()) {
        child.awaitOut("finished");
        child.awaitMetrics(
            metrics -> {
              expectations.accept(child, metrics);
              assertEveryTaskEndedOnce(metrics);
            });

        assertThat(child.printed("checksum")).as("%s", jdk).isEqualTo(checksum);
        assertThat(child.succeeded().agentLines())
            .filteredOn(line -> !line.matches(SLOWNESS))
            .hasSize(1);
      }
    }
  }

  private static void assertEveryTaskEndedOnce(Metrics metrics) {
    for (Metrics.Sample submitted : metrics.series("jompt_tasks_submitted_total")) {
      String[] pool = {
        "pool=" + submitted.labels().get("pool"), "name=" + submitted.labels().get("name")
      };
      assertThat(submitted.value())
          .as("%s", submitted.labels())
          .isEqualTo(
              metrics.sum("jompt_tasks_finished_total", pool)
                  + metrics.value("jompt_pool_queued_tasks", pool));
    }
  }
}
