package jompt.it.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Maven;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;

/** The extension under JUnit's own console, in its oldest and newest versions. */
class JUnitExtensionIT {
  static final List<String> SIDE_BY_SIDE =
      List.of(
          "junit.jupiter.execution.parallel.enabled=true",
          "junit.jupiter.execution.parallel.mode.default=concurrent",
          "junit.jupiter.execution.parallel.config.strategy=fixed",
          "junit.jupiter.execution.parallel.config.fixed.parallelism=6",
          "jompt.stall=2s");

  private static final String OLDEST = "5.10.3";
  private static final String NEWEST = "6.1.3";

  @Test
  void hungTestsExplainThemselves() throws Exception {
    try (Child attached = console(OLDEST, Jdk.current(), "HungTests").start();
        Child watched = console(NEWEST, Jdk.newest(), "HungTests").agent("port=off").start()) {
      for (Child run : List.of(attached, watched)) {
        assertThat(run.exitCode()).as("%s", run).isEqualTo(1);
        TestResults.assertHungTestsAreExplained(run.file("reports"), run);
      }
    }
  }

  @Test
  void aHangThatNoInterruptEndsFailsTheBuild() {
    Child run = console(NEWEST, Jdk.newest(), "HungTests$BeyondInterrupts").run();
    assertThat(run.exitCode()).as("%s", run).isEqualTo(1);
    assertThat(run.err())
        .contains(
            "ignoresTheInterrupt hangs.",
            "lock_upgrade",
            "ignoresTheInterrupt failed",
            "ending this JVM");
  }

  @Test
  void whereAttachIsOffItSaysOnceWhatToAdd() {
    Child run =
        console(NEWEST, Jdk.newest(), "HungTests$Healthy")
            .flags("-XX:+DisableAttachMechanism")
            .run()
            .succeeded();
    assertThat(run.agentLines())
        .singleElement()
        .asString()
        .contains("Add -javaagent:" + Project.JAR);
  }

  private static Jvm console(String version, Jdk jdk, String testClass) {
    List<Path> classPath =
        new ArrayList<>(
            Maven.resolve(
                "org.junit.jupiter:junit-jupiter-engine:" + version,
                "org.junit.platform:junit-platform-console:" + version.replaceFirst("^5", "1")));
    classPath.addAll(
        List.of(
            Program.named("junit/HungTests").classPath().get(0),
            Project.jarOf("junit-extension"),
            Project.JAR));
    return new Program("org.junit.platform.console.ConsoleLauncher", classPath)
        .on(jdk)
        .quick()
        .flags("-Djunit.jupiter.extensions.autodetection.enabled=true")
        .flags(SIDE_BY_SIDE.stream().map(setting -> "-D" + setting).toArray(String[]::new))
        .args("execute", "--select-class", testClass, "--reports-dir", "reports");
  }
}
