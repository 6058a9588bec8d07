package jompt.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jompt.it.harness.Child;
import jompt.it.harness.Http;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartUpIT {
  private static final Program HELLO = Program.named("lifecycle/Hello");
  private static final Program SERVES = Program.named("lifecycle/Serves");

  @Test
  void badOptionsGetOneLineEachAndTheApplicationRunsOn() {
    Child child = HELLO.on(Jdk.newest()).quick().agent("prot=1", "mode=profil").args(7).run();

    assertThat(child.out()).isEqualTo("hello\n");
    assertThat(child.exitCode()).isEqualTo(7);
    assertThat(child.errLines())
        .hasSize(3)
        .startsWith(
            "[jompt] ignored the unknown option prot: did you mean port?",
            "[jompt] ignored mode=profil: did you mean profile?");
    assertThat(child.agentLines().get(2))
        .matches(
            "\\[jompt] watching in mode=metrics; metrics at http://127.0.0.1:\\d+/metrics"
                + " and the report at http://127.0.0.1:\\d+/\\?token=\\p{XDigit}{32}");
  }

  @Test
  void takesOptionsFromPropertiesVariablesAndAFile(@TempDir Path folder) {
    Path config = Project.write(folder.resolve("my jompt.properties"), "report=my run %p.txt\r\n");
    Child child =
        HELLO
            .on(Jdk.current())
            .quick()
            .flags("-javaagent:" + Project.JAR + "=config=" + config, "-Djompt.mode=states")
            .env("JOMPT_PORT", "off")
            .run()
            .succeeded();

    assertThat(child.errLines())
        .containsExactly("[jompt] watching in mode=states; no port is open");
    assertThat(child.file("my run " + child.pid() + ".txt")).isNotEmptyFile();
  }

  @Test
  void modeOffLoadsNeitherTheCoreNorAServer() {
    Child child =
        HELLO
            .on(Jdk.current())
            .quick()
            .flags("-verbose:class")
            .agent("mode=off", "help", "version")
            .run();

    assertThat(child.out()).contains("hello\n").doesNotContain("jompt.ompt.", "ServerSocket");
    assertThat(child.errLines())
        .allMatch(line -> line.startsWith("[jompt] "))
        .contains("[jompt] jompt " + Project.version())
        .anyMatch(line -> line.contains("stall") && line.endsWith("Default: 10s"))
        .endsWith("[jompt] mode=off: not watching");
  }

  @Test
  void aSecondCopyOfTheAgentStandsBack(@TempDir Path folder) throws IOException {
    Path copy = Files.copy(Project.JAR, folder.resolve("another jompt.jar"));
    try (Child child =
        Program.named("scenarios/measured/FourConstructs")
            .on(Jdk.current())
            .quick()
            .flags("-javaagent:" + copy + "=port=0")
            .agent("mode=profile")
            .args(100)
            .start()) {
      Metrics metrics = child.awaitOut("done 256").scrape();

      assertThat(child.errLines())
          .hasSize(2)
          .last()
          .asString()
          .startsWith("[jompt] already watching in mode=metrics");
      assertThat(metrics.value("jompt_barrier_phases_total", "kind=phaser")).isEqualTo(30);
    }
  }

  @Test
  void servesOnAfterItsJarIsDeleted(@TempDir Path folder) throws IOException {
    Path copy = Files.copy(Project.JAR, folder.resolve("jompt.jar"));
    try (Child child =
        SERVES.on(Jdk.current()).quick().flags("-javaagent:" + copy + "=port=0").start()) {
      child.awaitOut("ready");
      Files.delete(copy);

      assertThat(child.scrape().sum("jompt_rule_active")).isPositive();
      assertThat(Http.get(child.url("/"))).contains("<html");
    }
  }

  @Test
  void anExcludedRuleIsOffAndTheOthersStayOn() {
    try (Child child =
        Program.named("scenarios/measured/FourConstructs")
            .on(Jdk.current())
            .quick()
            .agent("exclude=Phaser")
            .args(100)
            .start()) {
      Metrics metrics = child.awaitOut("done 256").scrape();

      assertThat(metrics.value("jompt_rule_active", "rule=phaser")).isZero();
      assertThat(metrics.value("jompt_barrier_phases_total")).isEqualTo(20);
    }
  }

  @Test
  void theReferenceNamesEveryRule() {
    try (Child child = SERVES.on(Jdk.newest()).quick().agent().start()) {
      assertThat(Project.read(Project.ROOT.resolve("docs/options.md")))
          .contains(
              child.scrape().labels("jompt_rule_active", "rule").stream()
                  .map(rule -> "`" + rule + "`")
                  .toList());
    }
  }

  @ParameterizedTest
  @CsvSource({"return,0", "exit,3", "signal,143"})
  void theReportCoversTheApplicationsOwnShutdown(String ending, int exitCode) throws IOException {
    Program program = Program.named("lifecycle/SlowShutdown");
    try (Child child =
        program.on(Jdk.newest()).quick().agent("report=r.json").args(ending).start()) {
      if (ending.equals("signal")) {
        child.awaitOut("ready").terminate();
      }

      assertThat(child.exitCode()).isEqualTo(exitCode);
      JsonNode report = new ObjectMapper().readTree(child.file("r.json").toFile());
      assertThat(report.at("/barriers/0/phases").asInt()).isEqualTo(5);
    }
  }
}
