package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;

/** Drives {@code top} in a real terminal: a tmux server of the test's own. */
class TopIT {
  private final Path tmux = Requires.program("tmux");
  private final String server = "jompt-test-" + ProcessHandle.current().pid();

  @OnEachJdk
  void showsSortsOpensAStackAndGivesTheTerminalBack(Jdk jdk) {
    try (Child jvm = Program.named("doctor/BusyShop").on(jdk).quick().start()) {
      String top =
          "'%s' -jar '%s' top %s; echo exit=$?; read line"
              .formatted(jdk.tool("java"), Project.JAR, jvm.awaitOut("open").pid());
      tmux("new-session", "-d", "-x", 120, "-y", 30, top);
      awaitScreen("BusyShop.reserve(", "slow-packer (", "pool-1-thread-3", "sort: waiting");

      tmux("send-keys", "s", "s", "s");
      awaitScreen("sort: name");
      tmux("send-keys", "Down", "Enter");
      awaitScreen("Logical stack of \"a-quick-packer\"", "at BusyShop.pack(BusyShop.java:");
      tmux("send-keys", "f");
      Cli.soon()
          .untilAsserted(
              () -> assertThat(screen()).contains("enter back").doesNotContain("Logical stack"));
      tmux("send-keys", "Escape");
      awaitScreen("TASKS/S");

      tmux("resize-window", "-x", 70, "-y", 16);
      Cli.soon()
          .untilAsserted(
              () ->
                  assertThat(screen().lines().toList())
                      .hasSize(16)
                      .last()
                      .asString()
                      .contains("sort: name"));

      tmux("send-keys", "q");
      Cli.soon().untilAsserted(() -> assertThat(screen().strip()).isEqualTo("exit=0"));
      assertThat(jvm.agentLines()).last().asString().contains("detached");
    } finally {
      Command.of(tmux, "-L", server, "kill-server").run();
    }
  }

  private void awaitScreen(String... texts) {
    Cli.soon().untilAsserted(() -> assertThat(screen()).contains(texts));
  }

  private String screen() {
    return tmux("capture-pane", "-p");
  }

  private String tmux(Object... arguments) {
    return Command.of(tmux, "-L", server, "-f", "/dev/null")
        .args(arguments)
        .run()
        .succeeded()
        .out();
  }
}
