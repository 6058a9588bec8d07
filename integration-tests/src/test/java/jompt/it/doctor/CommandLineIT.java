package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Map;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Http;
import jompt.it.harness.Jcmd;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.Test;

class CommandLineIT {
  private static final Program SHOP = Program.named("doctor/BusyShop");

  @OnEachJdk
  void attachesDetachesAndAttachesAgain(Jdk jdk) {
    try (Child jvm = SHOP.on(jdk).quick().start()) {
      jvm.awaitOut("open");
      for (int round = 0; round < 2; round++) {
        String said = Cli.run("attach", jvm.pid(), "port=0", "stall=2s").succeeded().out();
        URI metrics = jvm.url("/metrics");
        assertThat(said).contains(metrics.toString());
        Cli.soon()
            .untilAsserted(
                () -> assertThat(Http.get(metrics)).contains("jompt_lock_wait_seconds_count"));

        assertThat(Cli.run("detach", jvm.pid()).succeeded().out()).contains("detached");
        assertThatThrownBy(() -> Http.get(metrics)).hasStackTraceContaining("ConnectException");
      }
      assertThat(Jcmd.run(jdk, jvm, "Thread.print"))
          .contains("slow-packer")
          .doesNotContain("\"jompt-");
      jvm.succeeded();
    }
  }

  @Test
  void worksWithThePortOffAndLoadsNoSecondAgent() throws IOException {
    try (Child jvm =
        SHOP.on(Jdk.newest())
            .quick()
            .agent("port=off")
            .flags("-XX:-EnableDynamicAgentLoading")
            .start()) {
      jvm.awaitOut("open");
      Path sockets = Path.of("/tmp/.jompt-" + System.getProperty("user.name"));
      String own = "glob:**/" + jvm.pid() + "-*";
      Cli.soon().untilAsserted(() -> assertThat(sockets).isDirectoryContaining(own));
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(sockets)))
          .isEqualTo("rwx------");
      // A frame shows one instant, in which a worker may be between two waits.
      Cli.soon()
          .untilAsserted(
              () ->
                  assertThat(Cli.run("top", jvm.pid()).succeeded().out())
                      .containsPattern(
                          "BusyShop.main\\(BusyShop.java:12\\) +\\d+ +\\d+ +3 +2 +[1-9]")
                      .containsPattern("BusyShop.java:9\\) .* BusyShop.reserve\\(")
                      .contains("slow-packer (")
                      .doesNotContain("\u001b"));
      assertThat(Found.byDoctor(jvm)).isEmpty();
      Child report = Cli.run("report", jvm.pid(), "so far.json").succeeded();
      assertThat(Project.read(report.file("so far.json"))).contains("BusyShop.reserve");
      assertThat(Cli.run("attach", jvm.pid()).out()).contains("already watching");
      assertThat(jvm.succeeded().errLines()).allMatch(line -> line.startsWith("[jompt]"));
      assertThat(sockets).isDirectoryNotContaining(own);
    }
  }

  @Test
  void reportAndTopLeaveAJvmThatWasNotWatchedAsTheyFoundIt() {
    try (Child jvm = Program.named("doctor/Standstill").on(Jdk.current()).quick().start()) {
      Child report = Cli.run("report", jvm.awaitOut("hung").pid(), "hang.txt").succeeded();

      assertThat(Project.read(report.file("hang.txt"))).contains("notifier");
      assertThat(Cli.run("top", jvm.pid()).succeeded().out()).contains("lock_deadlock (proven)");
      assertThat(Cli.run("detach", jvm.pid()).succeeded().out()).contains("was not watching");
    }
  }

  @Test
  void listsTheJvmsAndExplainsItself() {
    try (Child jvm = SHOP.on(Jdk.current()).quick().start()) {
      jvm.awaitOut("open");
      assertThat(Cli.run("top").succeeded().out()).contains(jvm.pid() + "  BusyShop");
      assertThat(Cli.run("--help").succeeded().out())
          .contains("attach", "detach", "doctor", "top", "report", "stall");
      assertThat(Cli.run("--version").succeeded().out()).matches("jompt \\d\\S+\\s*");
      assertRefused("port", "attach", jvm.pid(), "prot=1");
      assertRefused("must end in .html", "report", jvm.pid(), "report.pdf");
      assertRefused("needs a FILE", "report", jvm.pid());
      assertThat(jvm.err()).doesNotContain("[jompt]");
    }
  }

  @Test
  void doesNotSignalAProcessThatIsNoJvm() {
    try (Child other = Command.of(Requires.program("sleep"), 60).start()) {
      assertRefused("is not a JVM", "doctor", other.pid());
      assertThat(other.isAlive()).isTrue();
    }
    assertRefused("there is no process", "doctor", Integer.MAX_VALUE);
  }

  @Test
  void saysWhichFlagIsInTheWay() {
    Map.of(
            "-XX:+DisableAttachMechanism",
            "without -XX:+DisableAttachMechanism",
            "-XX:-EnableDynamicAgentLoading",
            "with -XX:+EnableDynamicAgentLoading")
        .forEach(
            (flag, advice) -> {
              try (Child jvm = SHOP.on(Jdk.newest()).quick().flags(flag).start()) {
                assertRefused(advice, "doctor", jvm.awaitOut("open").pid());
                assertThat(jvm.succeeded().out()).isEqualTo("open\n");
              }
            });
  }

  @Test
  void refusesAnotherUsersProcess() {
    Requires.that(
        System.getProperty("user.name").equals("root"), "root, to start a process as another user");
    try (Child jvm =
        Command.of(Requires.program("setpriv"), "--reuid=65534", "sleep", 60).start()) {
      Cli.soon()
          .untilAsserted(() -> assertRefused("only that user may control it", "doctor", jvm.pid()));
    }
  }

  @Test
  void loadsNothingIntoAnOlderJava() {
    try (Child jvm = Program.named("doctor/ClaimsJava11").on(Jdk.current()).quick().start()) {
      assertRefused("runs Java 11, and jompt needs 17", "attach", jvm.awaitOut("open").pid());
      assertThat(jvm.succeeded().errLines()).isEmpty();
    }
  }

  private static void assertRefused(String advice, Object... arguments) {
    Child command = Cli.run(arguments);
    assertThat(command.err()).startsWith("jompt: ").contains(advice);
    assertThat(command.exitCode()).isEqualTo(2);
  }

  @Test
  void topLeadsWithTheBottleneckAndAReportTakesARange() throws IOException {
    try (Child jvm = SHOP.on(Jdk.current()).quick().agent("port=off").start()) {
      jvm.awaitOut("open");
      Cli.soon()
          .untilAsserted(
              () -> {
                String frame = Cli.run("top", jvm.pid()).succeeded().out();
                assertThat(frame.substring(0, frame.indexOf("\n\n")))
                    .containsPattern("BusyShop\\.(reserve|pack|pause)\\(");
                assertThat(frame).containsPattern("(?m)^slow-packer .* \\? +\\? +\\? +\\?");
              });
      Child report = Cli.run("report", jvm.pid(), "r.json", "--from", "1s").succeeded();
      JsonNode range = new ObjectMapper().readTree(report.file("r.json").toFile());
      assertThat(Instant.parse(range.get("from").asText()))
          .isBefore(Instant.parse(range.get("to").asText()));
      assertRefused("yesterday", "report", jvm.pid(), "r.json", "--from", "yesterday");
      assertThat(Cli.run("threads", jvm.pid()).succeeded().out())
          .contains("slow-packer", "BusyShop.pack(");
    }
  }
}
