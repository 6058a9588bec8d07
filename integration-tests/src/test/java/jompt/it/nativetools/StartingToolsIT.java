package jompt.it.nativetools;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;

class StartingToolsIT {
  private static Path named(String name) {
    return C.tool("minimal_tool", "-DNAME=\"" + name + "\"");
  }

  private static Jvm program(Jdk jdk) {
    return Program.named("native/MappedLibraries").on(jdk).quick();
  }

  private static Jvm program() {
    return program(Jdk.current());
  }

  /** Returns the agent's lines, but for the one that it always prints. */
  private static List<String> complaints(Child child) {
    return child.agentLines().stream().filter(line -> !line.contains("/metrics")).toList();
  }

  @OnEachJdk
  void severalToolsStartAndFinishWithNoWarning(Jdk jdk) {
    Child child =
        program(jdk).flags("-Xcheck:jni").agent("tool=" + named("a"), "tool=" + named("b")).run();

    assertThat(C.withoutTheJdksOwnWarning(child.succeeded().out()).lines())
        .containsExactly("bridge=true", "a finalized with 42", "b finalized with 42");
    assertThat(child.errLines()).singleElement().asString().contains("/metrics");
  }

  @Test
  void eachBadLibraryGetsOneLineAndTheApplicationRunsOn() {
    Path missing = Path.of("/no/such/libtool.so");
    Path text = Project.write(Project.newFolder("text").resolve("libtext.so"), "x".repeat(100));
    Path noTool = C.tool("minimal_tool", "-DNO_START_TOOL");
    Path unresolved = C.tool("minimal_tool", "-DUNRESOLVED");
    Path declines = C.tool("minimal_tool", "-DDECLINE");
    Path declinesLater = C.tool("minimal_tool", "-DDECLINE_IN_INITIALIZE");
    List<Path> libraries = List.of(missing, text, noTool, unresolved, declines, declinesLater);

    Child child =
        program()
            .agent(libraries.stream().map(path -> "tool=" + path).toArray(String[]::new))
            .run();

    assertThat(child.succeeded().out()).isEqualTo("bridge=true\n");
    assertThat(complaints(child))
        .satisfiesExactly(
            line -> assertThat(line).contains(missing.toString(), "no such file"),
            line -> assertThat(line).contains(text.toString(), "invalid ELF header"),
            line -> assertThat(line).contains(noTool.toString(), "no ompt_start_tool"),
            line -> assertThat(line).contains(unresolved.toString(), "missing_function"),
            line -> assertThat(line).contains(declines.toString(), "declined"),
            line -> assertThat(line).contains(declinesLater.toString(), "declined"));
  }

  @Test
  void theFirstListedLibraryThatAcceptsWins() {
    Path declines = C.tool("minimal_tool", "-DDECLINE");
    Child child =
        program()
            .agent()
            .env("OMP_TOOL_LIBRARIES", declines + ":" + named("a") + ":" + named("b"))
            .env("OMP_TOOL_VERBOSE_INIT", "init.log")
            .run();

    assertThat(child.succeeded().out()).isEqualTo("bridge=true\na finalized with 42\n");
    assertThat(Project.read(child.file("init.log")))
        .containsSubsequence(
            "OMP_TOOL_LIBRARIES", declines + " is not started", named("a") + " is active")
        .doesNotContain("opening " + named("b"));
  }

  @Test
  void jomptsOwnVariableWinsOverOpenMps() {
    Child child =
        program()
            .agent()
            .env("JOMPT_TOOL_LIBRARIES", named("b").toString())
            .env("OMP_TOOL_LIBRARIES", named("a").toString())
            .env("OMP_TOOL_VERBOSE_INIT", "STDERR")
            .run();

    assertThat(child.succeeded().out()).isEqualTo("bridge=true\nb finalized with 42\n");
    assertThat(complaints(child)).first().asString().contains("searching JOMPT_TOOL_LIBRARIES");
  }

  @Test
  void disabledToolsLoadNoNativeCode() {
    Child child =
        program()
            .agent("tool=" + named("a"))
            .env("OMP_TOOL_LIBRARIES", named("b").toString())
            .env("OMP_TOOL", "disabled")
            .run();

    assertThat(child.succeeded().out()).isEqualTo("bridge=false\n");
    assertThat(complaints(child)).singleElement().asString().contains("OMP_TOOL is 'disabled'");
  }

  @Test
  void withoutAToolNoNativeCodeIsLoaded() {
    assertThat(program().agent().run().succeeded().out()).isEqualTo("bridge=false\n");
  }

  @Test
  void aTemporaryFolderThatCannotBeWrittenIsNamed() {
    Child child = program().flags("-Djava.io.tmpdir=/proc").agent("tool=" + named("a")).run();

    assertThat(child.succeeded().out()).isEqualTo("bridge=false\n");
    assertThat(complaints(child))
        .filteredOn(line -> line.contains("native tool"))
        .singleElement()
        .asString()
        .contains("/proc", "java.io.tmpdir");
  }

  @Test
  void aCallbackThatIsRegisteredLateGetsItsCodePointer() {
    Child child =
        Program.named("agent/Submits")
            .on(Jdk.current())
            .quick()
            .agent("tool=" + C.tool("late_tool"))
            .args(20)
            .run();
    Map<String, String> counts = C.printedValues(child.succeeded());
    assertThat(counts).containsEntry("tasks", "20").containsEntry("tasks_with_site", "20");
    assertThat(counts.get("regions_with_site")).isEqualTo(counts.get("regions")).isNotEqualTo("0");
  }

  @Test
  void aToolHearsOfResources() {
    Child child =
        Program.named("native/Permits")
            .on(Jdk.current())
            .quick()
            .agent("tool=" + C.tool("late_tool"))
            .run();
    assertThat(C.printedValues(child.succeeded()))
        .containsEntry("taken", "5")
        .containsEntry("returned", "3");
  }
}
