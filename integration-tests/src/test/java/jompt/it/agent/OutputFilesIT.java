package jompt.it.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the agent does to the files that its options name. */
class OutputFilesIT {
  private static final Program SUBMITS = Program.named("agent/Submits");
  private static final String OUTPUTS =
      "events=events.jsonl,trace=trace.pftrace,report=report.json,report.txt,report.html";
  private static final List<String> FILES =
      List.of("events.jsonl", "trace.pftrace", "report.json", "report.txt", "report.html");

  /**
   * What version 0.1 wrote, but for the page, of which this is the beginning; and a config that it
   * read.
   */
  private static final Path RELEASED =
      Project.ROOT.resolve("integration-tests/src/test/resources/released");

  @TempDir Path folder;

  @Test
  void aFileOfAnotherKindIsLeftAlone() throws IOException {
    FILES.forEach(name -> Project.write(folder.resolve(name), "{\"name\": \"mine\"}"));
    Child child = submits(1, OUTPUTS).run().succeeded();
    for (String name : FILES) {
      assertThat(folder.resolve(name)).hasContent("{\"name\": \"mine\"}");
      assertThat(child.agentLines())
          .filteredOn(line -> line.contains(name))
          .singleElement()
          .asString()
          .contains("of jompt's");
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrderElementsOf(FILES);
  }

  @Test
  void theFilesOfTheReleaseAndThenItsOwnAreReplacedAndKeepTheirMode() throws IOException {
    for (String name : FILES) {
      Files.setPosixFilePermissions(
          Files.copy(RELEASED.resolve(name), folder.resolve(name)),
          PosixFilePermissions.fromString("rw-------"));
    }
    for (int run = 0; run < 2; run++) {
      assertThat(submits(1, OUTPUTS).run().succeeded().agentLines()).hasSize(1);
    }
    for (String name : FILES) {
      assertThat(Project.read(folder.resolve(name))).contains("Submits");
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name))))
          .isEqualTo("rw-------");
    }
    assertThat(
            Command.jompt(
                    Jdk.current(),
                    "compare",
                    RELEASED.resolve("report.json"),
                    folder.resolve("report.json"))
                .run()
                .exitCode())
        .isIn(0, 1);
  }

  @Test
  void aConfigOfTheReleaseMeansTheSame() {
    Child child =
        SUBMITS
            .on(Jdk.current())
            .quick()
            .in(folder)
            .flags("-javaagent:" + Project.JAR + "=config=" + RELEASED.resolve("jompt.properties"))
            .args(1)
            .run();
    assertThat(child.succeeded().agentLines())
        .containsExactly("[jompt] watching in mode=profile; no port is open");
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("app-" + child.pid() + ".html", "app.json");
  }

  @Test
  void aSecondJvmTakesOtherNamesAndAKilledOneHoldsNone() throws IOException {
    try (Child first = submits(7, OUTPUTS).start()) {
      first.awaitOut("done");
      Child second = submits(3, OUTPUTS).run().succeeded();
      for (String name : FILES) {
        String other = name.replace(".", "." + second.pid() + ".");
        assertThat(second.agentLines())
            .anyMatch(
                line ->
                    line.endsWith(
                        "another JVM is writing " + name + ", so this one writes " + other));
        assertThat(folder.resolve(other)).isNotEmptyFile();
      }
      assertThat(folder.resolve("report.json")).doesNotExist();
      await()
          .untilAsserted(
              () ->
                  assertThat(Project.read(folder.resolve("events.jsonl")).lines())
                      .filteredOn(line -> line.contains("task_create"))
                      .hasSize(7));
    }
    assertThat(submits(1, OUTPUTS).run().succeeded().agentLines()).hasSize(1);
    assertThat(folder.toFile().list()).hasSize(2 * FILES.size());
  }

  @Test
  void aChildWithTheSameOptionsLeavesNoHoleInTheLogOrTheTrace() {
    Child parent =
        Program.named("scenarios/faults/ChildWipesLog")
            .on(Jdk.current())
            .quick()
            .env(
                "JAVA_TOOL_OPTIONS",
                "-javaagent:" + Project.JAR + "=port=off,events=e.jsonl,trace=t.pftrace")
            .run();
    assertThat(parent.succeeded().out().lines())
        .hasSize(2)
        .allMatch(line -> line.endsWith(" 0 NUL bytes"));
  }

  @Test
  void atTheSizeLimitEachFileEndsWholeAndSaysSo() throws IOException {
    Child child = submits(5_000, "events=e.jsonl,trace=t.pftrace,maxsize=100KB").run().succeeded();
    assertThat(child.agentLines())
        .hasSize(3)
        .filteredOn(line -> line.contains("maxsize"))
        .hasSize(2);
    for (String name : List.of("e.jsonl", "t.pftrace")) {
      assertThat(Files.size(folder.resolve(name))).isBetween(100_000L, 102_400L);
    }
    List<String> lines = Files.readAllLines(folder.resolve("e.jsonl"));
    ObjectMapper json = new ObjectMapper();
    for (String line : lines) {
      assertThat(json.readTree(line).has("event")).isTrue();
    }
    assertThat(lines).last().asString().contains("\"truncated\"", "maxsize");
    assertThat(
            UnknownFieldSet.parseFrom(Files.readAllBytes(folder.resolve("t.pftrace")))
                .getField(1)
                .getLengthDelimitedList())
        .last()
        .matches(
            packet -> packet.toStringUtf8().contains("the trace ends here: it reached maxsize"));
  }

  @Test
  void aPipeThatNobodyOpensHoldsUpNeitherTheStartNorTheExit() {
    Command.of(Requires.program("mkfifo"), "e", "t").in(folder).run().succeeded();
    Child child = submits(5_000, "events=e,trace=t").run().succeeded();
    assertThat(child.agentLines())
        .hasSize(3)
        .filteredOn(line -> line.endsWith("nothing reads the pipe"))
        .hasSize(2);
  }

  @Test
  void aPipesReaderMayComeAfterTheStart() {
    Command.of(Requires.program("mkfifo"), "e").in(folder).run().succeeded();
    try (Child jvm = submits(3, "events=e").start()) {
      jvm.awaitOut("done");
      try (Child reader = Command.of(Requires.program("cat"), "e").in(folder).start()) {
        reader.awaitOut("thread_begin");
        assertThat(jvm.succeeded().agentLines()).hasSize(1);
        assertThat(reader.succeeded().out().lines())
            .filteredOn(line -> line.contains("task_create"))
            .hasSize(3);
      }
    }
  }

  @Test
  void aLongThreadNameIsCutInTheLogAndTheTrace() throws IOException {
    Program.named("scenarios/faults/LongThreadName")
        .on(Jdk.current())
        .quick()
        .in(folder)
        .flags("-Xmx64m")
        .agent("events=e.jsonl,trace=t.pftrace")
        .args(10_000_000)
        .run()
        .succeeded();
    for (String name : List.of("e.jsonl", "t.pftrace")) {
      assertThat(Files.size(folder.resolve(name))).isLessThan(100_000);
      assertThat(Project.read(folder.resolve(name))).contains("xxx...");
    }
  }

  private Jvm submits(int tasks, String options) {
    return SUBMITS.on(Jdk.current()).quick().in(folder).agent(options).args(tasks);
  }
}
