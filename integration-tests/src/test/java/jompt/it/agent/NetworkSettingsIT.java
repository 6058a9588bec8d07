package jompt.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import jompt.it.harness.Child;
import jompt.it.harness.Http;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Test;

/** The agent's own sockets and files must not settle what the application sets in code. */
class NetworkSettingsIT {
  private static final String IPV4 = "java.net.preferIPv4Stack=true";

  @OnEachJdk
  void theApplicationSeesWhatItWouldWithoutTheAgent(Jdk jdk) {
    sameAsWithoutTheAgent(jdk, IPV4);
    sameAsWithoutTheAgent(jdk, "file", IPV4, "jdk.net.hosts.file=hosts");
  }

  @Test
  void aSettingThatComesTooLateStaysTooLate() {
    sameAsWithoutTheAgent(Jdk.current(), "socket", IPV4);
  }

  @Test
  void theOrderOfAddressesIsTheApplications() {
    sameAsWithoutTheAgent(Jdk.current(), "java.net.preferIPv6Addresses=true");
  }

  private static void sameAsWithoutTheAgent(Jdk jdk, Object... steps) {
    Program program = Program.named("agent/ChoosesItsNetwork");
    try (Child watched = program.on(jdk).quick().agent("report=r.txt").args(steps).start()) {
      String alone = program.on(jdk).quick().args(steps).run().succeeded().out();
      assertThat(watched.awaitOut("done").out()).isEqualTo(alone);
      assertThat(Http.get(watched.url("/report.txt"))).startsWith("jompt report");
      assertThat(watched.succeeded().agentLines()).hasSize(1);
    }
  }
}
