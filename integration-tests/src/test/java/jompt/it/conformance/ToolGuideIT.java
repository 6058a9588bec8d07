package jompt.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import conformance.JUnitMain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Compiles and runs the examples of the guide to writing a tool, from the guide's own text. */
class ToolGuideIT {
  private static final String GUIDE = Project.read(Project.ROOT.resolve("docs/writing-a-tool.md"));

  private final Jdk jdk = Jdk.current();
  private final Path folder = Project.newFolder("guide");

  @Test
  void theToolFindsTheTaskThatWasQueuedLongest() throws IOException {
    Project.write(folder.resolve("LongestQueued.java"), blocks("java").get(0));
    Files.copy(Project.JAR, folder.resolve("jompt.jar"));
    Path classes = Program.named("conformance/OneLongStay").classPath().get(0);
    Command.jdkTool(jdk, "jar", "cfe", "app.jar", "OneLongStay", "-C", classes, ".")
        .in(folder)
        .run()
        .succeeded();

    Child child =
        Command.of(Requires.program("sh"), "-ec", blocks("sh").get(0))
            .env("PATH", jdk.home().resolve("bin") + File.pathSeparator + System.getenv("PATH"))
            .env("JOMPT_PORT", "off")
            .in(folder)
            .run()
            .succeeded();

    assertThat(child.err())
        .containsPattern("Queued for \\d{3,} ms: a task from OneLongStay.submitLate\\(");
  }

  @TestFactory
  Stream<DynamicTest> theExampleTestsPass() {
    Path source = Project.write(folder.resolve("CounterTest.java"), blocks("java").get(1));
    Program junit = Program.of(JUnitMain.class);
    Command.jdkTool(jdk, "javac", "-proc:none", "-cp", junit.joinedClassPath(), source)
        .run()
        .succeeded();
    List<Path> classPath = new ArrayList<>(junit.classPath());
    classPath.add(folder);

    return ChildTests.of(
        new Program(junit.mainClass(), classPath)
            .on(jdk)
            .agent("port=off")
            .args("CounterTest")
            .run());
  }

  private static List<String> blocks(String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(GUIDE)
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
