package jompt.it.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Test;

/** The agent must not settle the settings that the application chooses in code. */
class LateSettingsIT {
  private static final Path SOCKETS = Path.of("/tmp/.jompt-" + System.getProperty("user.name"));

  @OnEachJdk
  void theApplicationsFileOfSecuritySettingsIsRead(Jdk jdk) {
    assertThat(sameAsWithoutTheAgent(jdk, "propertiesFirst")).contains("\nTLSv1.2\n");
  }

  @Test
  void itIsReadForTheProvidersToo() {
    assertThat(sameAsWithoutTheAgent(Jdk.current(), "providersFirst")).doesNotContain("SunRsaSign");
  }

  @Test
  void aFileThatIsNamedTooLateStaysUnread() {
    assertThat(sameAsWithoutTheAgent(Jdk.current(), "tooLate")).contains("SunRsaSign");
  }

  @OnEachJdk
  void processesAreStartedInTheApplicationsWay(Jdk jdk) {
    Child child =
        Program.named("agent/ChoosesItsLauncher")
            .on(jdk)
            .quick()
            .flags("--add-opens=java.base/java.lang=ALL-UNNAMED")
            .agent("")
            .run();

    assertThat(child.succeeded().out()).isEqualTo("FORK\n");
    assertThat(child.agentLines()).hasSize(1);
  }

  private static String sameAsWithoutTheAgent(Jdk jdk, String order) {
    Program program = Program.named("agent/ChoosesItsSecurity");
    try (Child watched = program.on(jdk).quick().agent("").args(order).start();
        Child alone = program.on(jdk).quick().args(order).start()) {
      watched.awaitOut("started");
      // Opening the control socket is the last thing that makes the JDK read the settings.
      await()
          .untilAsserted(
              () -> assertThat(SOCKETS).isDirectoryContaining("glob:**/" + watched.pid() + "-*"));
      String expected = alone.closeInput().succeeded().out();
      assertThat(watched.closeInput().succeeded().out()).isEqualTo(expected);
      assertThat(watched.agentLines()).hasSize(1);
      return expected;
    }
  }
}
