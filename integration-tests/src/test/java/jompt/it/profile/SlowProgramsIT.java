package jompt.it.profile;

import static jompt.it.profile.JsonReport.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each slow program gets its finding, and figures within 15% of its own CPU clocks. They run beside
 * each other.
 */
@Isolated("it fills the cores")
@Execution(ExecutionMode.CONCURRENT)
class SlowProgramsIT {
  /** A finished run. */
  private record Profiled(Child child, JsonReport report) {
    double own(String figure) {
      return Long.parseLong(child.printed(figure)) / 1e6;
    }

    JsonNode region(String method) {
      return report.region("SlowPrograms." + method + "(");
    }

    JsonNode wholeProgram() {
      return report.root().get("whole_program");
    }

    /** Returns its one finding, which must be of this kind. */
    JsonNode only(String kind) {
      assertThat(report.kindsButForLoad())
          .as("%s", report.root().get("findings"))
          .containsExactly(kind);
      return report.finding(kind);
    }
  }

  @BeforeEach
  void needsCores() {
    Requires.that(Runtime.getRuntime().availableProcessors() > 1, "two cores");
  }

  @Test
  void waitingForACoreIsNoWork() {
    Profiled run = profile("oversubscribed");
    assertAbout(run.region("invokeAll").get("work_seconds"), run.own("work"));
    assertThat(run.report.finding("short_of_cores").get("message").asText())
        .contains("too many threads", "SlowPrograms.invokeAll");
  }

  @Test
  void theCollectorsPausesAreNoWork() {
    Profiled run = run("gcBound", "profile", Jdk.newest(), "-Xmx128m", "-XX:+UseSerialGC");
    assertThat(run.report.findingKinds()).contains("gc_bound");
    assertAbout(run.wholeProgram().get("gc_seconds"), run.own("paused") * 1_000);
    assertThat(run.region("gcBound").get("efficiency").asDouble()).isLessThan(0.6);
  }

  @Test
  void blockingOnAPipeIsNoWork() {
    Profiled run = profile("blockingOnAPipe");
    assertThat(run.only("blocking_tasks").at("/sites/0").asText())
        .startsWith("SlowPrograms.fetch(");
    assertThat(run.region("blockingOnAPipe").get("efficiency").asDouble()).isLessThan(0.15);
  }

  @Test
  void spinningIsNoWork() {
    Profiled run = profile("spinWait");
    assertThat(run.only("spin_wait").at("/sites/0").asText()).startsWith("SlowPrograms.awaitTurn(");
    // How much of the CPU time the spinning gets is up to the scheduler.
    double spun = run.region("invokeAll").get("spin_seconds").asDouble();
    assertAbout(run.region("invokeAll").get("work_seconds"), run.own("work"));
    assertAbout(
        speedUp(run.region("invokeAll"), 16),
        Math.max(1, 2 * run.own("work") / (run.own("work") + spun)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"lockInStream", "syncMapStream"})
  void workUnderALockIsSerial(String method) {
    Profiled run = profile(method);
    assertThat(run.report.kindsButForLoad()).isSubsetOf("hot_lock");
    assertAbout(speedUp(run.region(method), 16), run.own("work") / run.own("serial"));
  }

  @Test
  void aStreamIsPredictedToSplit() {
    Profiled run = profile("evenStream");
    assertAbout(speedUp(run.region("evenStream"), 16), 16);
    assertThat(run.report.kindsButForLoad()).isEmpty();
  }

  @Test
  void aSerialPhaseBoundsTheWholeProgram() {
    Profiled run = profile("serialPhase");
    assertThat(run.only("serial_code").at("/sites/0").asText()).startsWith("SlowPrograms.merge(");
    assertAbout(run.wholeProgram().get("parallelism"), run.own("work") / run.own("serial"));
    assertThat(run.wholeProgram().at("/serial/0/site").asText()).startsWith("SlowPrograms.merge(");
    assertAbout(run.wholeProgram().at("/serial/0/seconds"), run.own("serial"));
    assertThat(run.region("serialPhase").at("/task_sites/0/gain_if_twice_as_fast").asDouble())
        .isLessThan(0.25);
  }

  @OnEachJdk
  void theCriticalPathGoesThroughEveryConstruct(Jdk jdk) {
    Profiled run = run("everyEdge", "profile", jdk);
    assertAbout(run.wholeProgram().get("work_seconds"), run.own("work"));
    // A lost edge would take a seventh off the span.
    assertThat(run.wholeProgram().get("span_seconds").asDouble())
        .isBetween(run.own("serial"), 1.2 * run.own("serial"));
  }

  @Test
  void aProgramWithNothingParallelHasNoSerialCode() {
    assertThat(profile("nothingParallel").report.kindsButForLoad()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "submitGetLoop, profile, SlowPrograms.submitGetLoop(",
    "submitGetLoop, metrics, SlowPrograms.submitGetLoop(",
    "forkJoinOrder, profile, SlowPrograms$Sum.compute("
  })
  void tasksThatAreAwaitedAtOnceRunOneAtATime(String method, String mode, String line) {
    assertThat(run(method, mode, Jdk.newest()).only("one_at_a_time").at("/sites/0").asText())
        .startsWith(line);
  }

  @Test
  void tinyStreamsGetOnePieceOfAdvice() {
    JsonNode finding = run("tinyStreams", "metrics", Jdk.newest()).only("tiny_tasks");
    assertThat(finding.at("/sites/0").asText()).startsWith("SlowPrograms.tinyStreams(");
    assertThat(finding.get("advice").asText()).contains("drop parallel()");
  }

  @Test
  void aSourceThatDoesNotSplitIsNamed() {
    assertThat(
            run("linesNoSplit", "profile", Jdk.of(17))
                .only("low_parallelism")
                .get("message")
                .asText())
        .contains("source did not split");
  }

  @Test
  void aMovingStragglerIsBlamedByItsMethod() {
    JsonNode finding = profile("movingStraggler").only("barrier_imbalance");
    assertThat(finding.at("/sites/0").asText()).startsWith("SlowPrograms.exchangeEdges(");
    assertThat(finding.at("/sites/1").asText()).startsWith("SlowPrograms.refine(");
  }

  @Test
  void aStageIsNamedByTheLineThatDeclaresIt() {
    JsonNode tasks = run("stages", "metrics", Jdk.of(17)).report.root().get("tasks");
    assertThat(tasks.valueStream().map(each -> each.get("site").asText()))
        .filteredOn(site -> site.startsWith("SlowPrograms.stages("))
        .hasSize(2);
  }

  private static Profiled profile(String method) {
    return run(method, "profile", Jdk.newest());
  }

  private static Profiled run(String method, String mode, Jdk jdk, String... flags) {
    Child child =
        Program.named("profile/SlowPrograms")
            .on(jdk)
            .quick()
            .flags(flags)
            .agent("mode=" + mode, JsonReport.OPTION)
            .args(method)
            .run()
            .succeeded();
    return new Profiled(child, JsonReport.of(child));
  }

  private static JsonNode speedUp(JsonNode measured, int cores) {
    return entry(measured.get("speed_up"), "cores", String.valueOf(cores)).get("expected");
  }

  private static void assertAbout(JsonNode figure, double truth) {
    assertThat(figure.asDouble()).isCloseTo(truth, withinPercentage(15));
  }
}
