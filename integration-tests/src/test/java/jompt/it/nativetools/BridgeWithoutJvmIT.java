package jompt.it.nativetools;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.Test;

class BridgeWithoutJvmIT {
  @Test
  void noCallbackMeetsAnEndedRegionOrAFinalizedTool() {
    Path program = Project.newFolder("races").resolve("races");
    C.compiler(C.bridgeSources())
        .args(C.SOURCES.resolve("races.c"), "-ldl", "-o", program)
        .run()
        .succeeded();

    assertThat(Command.of(program).run().succeeded().out()).isEqualTo("faults=0 sampled=1\n");
  }

  @Test
  void withoutACompilerTheBuildSaysSoAndPasses() {
    Path library = Project.write(Project.newFolder("build").resolve("stale.so"), "");

    Child build =
        Command.of(
                Requires.program("sh"),
                C.BRIDGE.resolve("build.sh"),
                Jdk.current().home(),
                library,
                "1")
            .env("CC", "no-such-compiler")
            .run();

    assertThat(build.succeeded().out()).contains("bridge to native OMPT tools is left out");
    assertThat(library).doesNotExist();
  }
}
