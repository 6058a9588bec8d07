package jompt.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaToolsIT {
  private static final Program HELLO = Program.named("lifecycle/Hello");
  @TempDir Path folder;

  @OnEachJdk
  void loadsTheToolsOfSeveralJarsInOrder(Jdk jdk) throws IOException {
    Path first = jar("first tool.jar", "First");
    Path second = jar("second.jar", "Second");

    Child child = HELLO.on(jdk).quick().agent("tool=" + first, "tool=" + second).run().succeeded();

    assertThat(child.out().lines())
        .containsExactly(
            "SampleTools$First starts",
            "SampleTools$Second starts",
            "hello",
            "SampleTools$First ends",
            "SampleTools$Second ends");
  }

  @Test
  void eachBadToolGetsOneLineAndTheGoodOneRuns() throws IOException {
    Path mixed = jar("mixed.jar", "Unborn", "Missing", "First");
    Path empty = jar("empty.jar");
    Path damaged = Project.write(folder.resolve("damaged.jar"), "text");

    Child child =
        HELLO
            .on(Jdk.current())
            .quick()
            .agent("tool=" + mixed, "tool=" + empty, "tool=" + damaged, "tool=absent.jar")
            .run()
            .succeeded();

    assertThat(child.out()).contains("First starts", "hello", "First ends");
    assertThat(child.errLines())
        .satisfiesExactly(
            line -> assertThat(line).contains("mixed.jar", "Unborn", "no licence"),
            line -> assertThat(line).contains("mixed.jar", "Missing not found"),
            line -> assertThat(line).contains("empty.jar", "META-INF/services/jompt.ompt.Tool"),
            line -> assertThat(line).contains("damaged.jar: not a readable jar"),
            line -> assertThat(line).contains("absent.jar: no such file"),
            line -> assertThat(line).contains("watching"));
  }

  @Test
  void aToolsConstructorCannotCostForkJoinTaskItsField() throws IOException {
    Program shapes = Program.named("harm/Shapes");
    Jvm withTool = shapes.on(Jdk.current()).quick().agent("tool=" + jar("a.jar", "Eager"));

    assertThat(withTool.args("fields").run().out())
        .isEqualTo(shapes.on(Jdk.current()).quick().agent().args("fields").run().out());
  }

  @Test
  @Tag("long")
  void aToolThatNeverFinishesCostsNeitherTheExitNorTheReport() throws IOException {
    Child child =
        HELLO
            .on(Jdk.current())
            .quick()
            .agent("tool=" + jar("a.jar", "Stuck"), "report=r.txt")
            .run();

    assertThat(child.succeeded().err()).contains("a tool has not finished");
    assertThat(child.file("r.txt")).isNotEmptyFile();
  }

  private Path jar(String name, String... tools) throws IOException {
    Path jar = folder.resolve(name);
    Path classes = Program.named("lifecycle/SampleTools").classPath().get(0);
    try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"));
        Stream<Path> files = Files.list(classes)) {
      for (Path file : files.toList()) {
        Files.copy(file, zip.getPath(file.getFileName().toString()));
      }
      Project.write(
          zip.getPath("/META-INF/services/jompt.ompt.Tool"),
          Stream.of(tools).map(tool -> "SampleTools$" + tool).collect(Collectors.joining("\n")));
    }
    return jar;
  }
}
