package jompt.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;

class StartUpIT {
  private static final Program HELLO = Program.named("lifecycle/Hello");

  @OnEachJdk
  void badOptionsGetOneLineEachAndTheApplicationRunsOn(Jdk jdk) {
    Child child = HELLO.on(jdk).agent("prot=1", "mode=profil").args(7).run();

    assertThat(child.out()).isEqualTo("hello\n");
    assertThat(child.exitCode()).isEqualTo(7);
    assertThat(child.err().lines())
        .hasSize(3)
        .startsWith(
            "[jompt] ignored the unknown option prot: did you mean port?",
            "[jompt] ignored mode=profil: did you mean profile?");
  }
}
