package jompt.it.profile;

import static jompt.it.profile.JsonReport.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Programs whose right answers are known. They measure their own waits, and spend their work by the
 * CPU clock.
 */
@Isolated("it checks measured times")
class KnownAnswersIT {
  private static final double TOLERANCE = 0.15;

  @OnEachJdk
  void theSlowHolderIsBlamedAndNotTheWaiter(Jdk jdk) {
    Child child = start("scenarios/measured/SlowHolder", jdk, "metrics");
    JsonReport report = JsonReport.of(child);

    JsonNode lock = entry(report.root().get("locks"), "name", "SlowHolder");
    double waited = lock.get("wait_seconds").asDouble();
    assertAbout(lock, "wait_seconds", ownWait(child));
    assertThat(entry(lock.get("holders"), "site", "reindex").get("seconds").asDouble())
        .isGreaterThan(0.9 * waited);
    assertThat(lock.at("/waiters/0/site").asText()).startsWith("SlowHolder.lookup(");
    assertThat(report.findingKinds()).containsExactly("hot_lock");
    assertThat(report.finding("hot_lock").at("/sites/0").asText())
        .startsWith("SlowHolder.reindex(");
  }

  @OnEachJdk
  void soIsTheSlowHolderOfAMonitor(Jdk jdk) {
    Child child = start("profile/SlowMonitor", jdk, "metrics");
    JsonReport report = JsonReport.of(child);

    JsonNode monitor =
        entry(report.root().get("locks"), "name", "synchronized at SlowMonitor.lookup(");
    assertThat(monitor.get("sampled").asBoolean()).isTrue();
    assertAbout(monitor, "wait_seconds", ownWait(child));
    assertThat(report.finding("hot_lock").at("/sites/0").asText())
        .startsWith("SlowMonitor.reindex(");
  }

  @OnEachJdk
  void theStragglerIsBlamed(Jdk jdk) {
    Child child = start("scenarios/measured/Straggler", jdk, "metrics");
    JsonReport report = JsonReport.of(child);

    JsonNode barrier = entry(report.root().get("barriers"), "name", "Straggler");
    assertThat(barrier.get("phases").asInt()).isEqualTo(20);
    assertAbout(barrier, "wait_seconds", ownWait(child));
    assertThat(entry(barrier.get("stragglers"), "thread", "tile-2").get("seconds").asDouble())
        .isGreaterThan(0.9 * barrier.get("wait_seconds").asDouble());
    assertThat(report.findingKinds()).containsExactly("barrier_imbalance");
    assertThat(report.finding("barrier_imbalance").get("threads")).hasToString("[\"tile-2\"]");
  }

  @OnEachJdk
  void workSpanAndIdlenessOfASerialStart(Jdk jdk) {
    Child child = start("scenarios/measured/WorkAndSpan", jdk, "profile");
    JsonReport report = JsonReport.of(child);

    JsonNode region = report.region("WorkAndSpan.main");
    assertWorkAndSpan(region, 1, 0.25);
    assertAbout(region, "parallelism", 4);
    assertAbout(entry(region.get("speed_up"), "cores", "8"), "expected", 1 / 0.3);
    JsonNode scene = entry(region.get("task_sites"), "function", "Scene");
    assertAbout(scene, "critical_seconds", 0.2);
    // The end of the last tile may leave a thread idle too, but that is the tile's doing.
    assertAbout(
        scene,
        "idle_blame_seconds",
        Long.parseLong(child.printed("alone")) / 1e6 * (region.get("threads").asInt() - 1));
    JsonNode tiles = entry(region.get("task_sites"), "function", "Render");
    assertThat(tiles.get("count").asInt()).isEqualTo(16);
    assertThat(tiles.get("critical_count").asInt()).isEqualTo(1);
    assertAbout(tiles.get("sizes"), "median_seconds", 0.05);
  }

  @OnEachJdk
  void everyKindOfDependenceCounts(Jdk jdk) {
    Child child = start("profile/KnownShapes", jdk, "profile");
    JsonReport report = JsonReport.of(child);

    assertWorkAndSpan(report.region("KnownShapes.joins"), 0.42, 0.18);
    assertWorkAndSpan(report.region("KnownShapes.combiners"), 0.42, 0.18);
    assertWorkAndSpan(report.region("KnownShapes.sections"), 0.3, 0.15);
    assertAbout(report.region("KnownShapes.sections"), "blocked_seconds", ownWait(child));
    assertWorkAndSpan(report.region("KnownShapes.outer"), 0.35, 0.2);
    assertWorkAndSpan(report.region("KnownShapes.inner"), 0.3, 0.15);
  }

  @ParameterizedTest
  @ValueSource(strings = {"metrics", "profile"})
  void tinyTasksAndLowParallelismAreFound(String mode) {
    Requires.that(Runtime.getRuntime().availableProcessors() > 1, "two cores");
    JsonReport report = run("profile/Wasteful", Jdk.newest(), mode, 1_000_000);

    assertThat(report.finding("tiny_tasks").get("message").asText())
        .containsPattern("1,000,00[01] tasks from Wasteful");
    if (mode.equals("profile")) {
      JsonNode finding = report.finding("low_parallelism");
      assertThat(finding.at("/sites/0").asText()).startsWith("Wasteful.mostlySerial(");
      assertThat(finding.get("message").asText()).contains("Parse tasks from");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"profile/Healthy", "scenarios/measured/FourConstructs"})
  void aHealthyProgramGetsNoFinding(String program) {
    JsonReport report = run(program, Jdk.current(), "profile");

    assertThat(report.root().get("regions")).isNotEmpty();
    assertThat(report.kindsButForLoad()).isEmpty();
  }

  private static JsonReport run(String program, Jdk jdk, String mode, Object... arguments) {
    return JsonReport.of(start(program, jdk, mode, arguments));
  }

  private static Child start(String program, Jdk jdk, String mode, Object... arguments) {
    return Program.named(program)
        .on(jdk)
        .agent("mode=" + mode, JsonReport.OPTION)
        .args(arguments)
        .run()
        .succeeded();
  }

  private static double ownWait(Child child) {
    return Long.parseLong(child.printed("waited")) / 1e6;
  }

  private static void assertWorkAndSpan(JsonNode region, double work, double span) {
    assertAbout(region, "work_seconds", work);
    assertAbout(region, "span_seconds", span);
  }

  private static void assertAbout(JsonNode object, String field, double expected) {
    assertThat(object.get(field).asDouble())
        .as("%s of %s", field, object)
        .isBetween(expected * (1 - TOLERANCE), expected * (1 + TOLERANCE));
  }
}
