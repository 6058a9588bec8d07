package jompt.it.profile;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import jompt.it.profile.DecodedTrace.Event;
import jompt.it.profile.DecodedTrace.Flow;
import jompt.it.recipes.Recipe;
import org.junit.jupiter.api.Test;

class TraceIT {
  @OnEachJdk
  void theTraceAgreesWithTheEventLog(Jdk jdk) {
    Child child =
        Program.named("scenarios/measured/FourConstructs")
            .on(jdk)
            .agent("trace=t.pftrace", "events=e.jsonl")
            .run()
            .succeeded();
    DecodedTrace trace = new DecodedTrace(child.file("t.pftrace"));
    List<JsonNode> log =
        Project.read(child.file("e.jsonl"))
            .lines()
            .map(line -> JsonReport.parse(line).root())
            .toList();

    assertThat(trace.count("create"))
        .isEqualTo(count(log, "task_create", "event", "task_create"))
        .isEqualTo(256);
    assertThat(trace.count("task")).isEqualTo(count(log, "task_schedule", "status", "switch"));
    assertThat(trace.count("region"))
        .isEqualTo(count(log, "parallel_begin", "event", "parallel_begin"));
    assertThat(trace.count("wait"))
        .isEqualTo(
            count(log, "wait", "endpoint", "begin") - count(log, "wait", "state", "idle") / 2);
    assertThat(trace.threadsByTrack)
        .hasSize((int) count(log, "thread_begin", "event", "thread_begin"));
    assertSlicesNest(trace);

    List<Flow> flows = trace.flows();
    assertThat(flows)
        .allSatisfy(flow -> assertThat(flow.from().time()).isLessThanOrEqualTo(flow.to().time()));
    assertThat(flows)
        .filteredOn(flow -> flow.to().name().equals("FourConstructs$Leaves"))
        .hasSize(256);
    assertThat(flows)
        .filteredOn(flow -> flow.to().thread().equals("waiter"))
        .singleElement()
        .satisfies(flow -> assertThat(flow.from().thread()).isEqualTo("main"));
  }

  @Test
  void perfettosOwnTraceProcessorReadsAllOfIt() {
    String ui = System.getenv("JOMPT_TEST_PERFETTO");
    Requires.that(
        ui != null, "Perfetto's trace processor (set JOMPT_TEST_PERFETTO as .ci/run does)");
    Path node = Requires.program("node");
    Path file =
        Program.named("scenarios/measured/FourConstructs")
            .on(Jdk.current())
            .quick()
            .agent(Recipe.optionsUnder("trace.md", "The Perfetto trace"))
            .run()
            .succeeded()
            .file("run.pftrace");
    DecodedTrace written = new DecodedTrace(file);

    Child answers =
        Command.of(
                node,
                Project.ROOT.resolve("integration-tests/src/test/js/query-trace.js"),
                ui,
                file)
            .args(
                "select count(*) from stats where severity != 'info' and value > 0",
                "select count(*) from slice where dur < 0",
                "select count(*) from slice where category = 'task' and name = 'FourConstructs$Leaves'",
                "select count(*) from slice where category = 'wait'",
                "select count(*) from flow",
                "select count(*) from thread join thread_track using (utid) where thread.name = 'waiter'")
            .run()
            .succeeded();

    assertThat(answers.out().lines().map(Long::valueOf))
        .as("errors, unfinished slices, tasks, waits, arrows, a named thread's tracks")
        .containsExactly(0L, 0L, 256L, written.count("wait"), (long) written.flows().size(), 1L);
  }

  @Test
  void aKilledJvmLeavesAReadableTrace() {
    Child child =
        Program.named("profile/ComesLate").on(Jdk.current()).agent("trace=t.pftrace").start();
    try (child) {
      child.awaitOut("ready");
      await()
          .atMost(60, SECONDS)
          .until(() -> !new DecodedTrace(child.file("t.pftrace")).flows().isEmpty());
    }

    DecodedTrace trace = new DecodedTrace(child.file("t.pftrace"));
    assertThat(trace.events).extracting(Event::name).contains("wait_barrier_explicit");
    assertThat(trace.flows())
        .singleElement()
        .satisfies(
            flow ->
                assertThat(List.of(flow.from().thread(), flow.to().thread()))
                    .containsExactly("late", "main"));
  }

  @Test
  void aFileThatCannotGrowEndsTheTraceAndNotTheApplication() {
    Program program = Program.named("profile/Wasteful");
    Child child =
        Command.of(
                Requires.program("prlimit").toString(),
                "--fsize=200000",
                Jdk.current().tool("java"),
                "-javaagent:" + Project.JAR + "=port=off,trace=t.pftrace",
                "-cp",
                program.joinedClassPath(),
                program.mainClass(),
                "20000")
            .run()
            .succeeded();

    assertThat(child.agentLines()).filteredOn(line -> line.contains("ends here")).hasSize(1);
    assertThat(new DecodedTrace(child.file("t.pftrace")).count("task")).isBetween(1L, 19_999L);
  }

  private static void assertSlicesNest(DecodedTrace trace) {
    Map<Long, Integer> depths = new HashMap<>();
    Map<Long, Long> times = new HashMap<>();
    for (Event event : trace.events) {
      if (event.type() == DecodedTrace.BEGIN || event.type() == DecodedTrace.END) {
        int depth =
            depths.merge(event.track(), event.type() == DecodedTrace.BEGIN ? 1 : -1, Integer::sum);
        assertThat(depth).isNotNegative();
        assertThat(event.time()).isGreaterThanOrEqualTo(times.getOrDefault(event.track(), 0L));
        times.put(event.track(), event.time());
      }
    }
    assertThat(depths.values()).containsOnly(0);
  }

  private static long count(List<JsonNode> log, String event, String key, String value) {
    return log.stream()
        .filter(
            line ->
                line.get("event").asText().equals(event) && line.path(key).asText().equals(value))
        .count();
  }
}
