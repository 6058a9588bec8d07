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
  private static final String OPEN_NIO = "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED";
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

  @OnEachJdk
  void theLimitOfCachedBuffersAndTheDetailOfExceptionsHold(Jdk jdk) {
    assertThat(sameAsWithoutTheAgent(jdk, "agent/ChoosesItsNioSettings", ""))
        .contains("keeps a large buffer: false", "limit: 65536", "names the address: true");
  }

  private static String sameAsWithoutTheAgent(Jdk jdk, String order) {
    return sameAsWithoutTheAgent(jdk, "agent/ChoosesItsSecurity", order);
  }

  private static String sameAsWithoutTheAgent(Jdk jdk, String name, String order) {
    Program program = Program.named(name);
    try (Child watched = program.on(jdk).quick().flags(OPEN_NIO).agent("").args(order).start();
        Child alone = program.on(jdk).quick().flags(OPEN_NIO).args(order).start()) {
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
