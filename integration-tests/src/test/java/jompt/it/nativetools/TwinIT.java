package jompt.it.nativetools;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.BeforeAll;

/** One C tool watches an OpenMP program on LLVM's libomp, and its Java twin on jompt. */
class TwinIT {
  private static List<LoggedEvent> openMp;

  @BeforeAll
  static void runOpenMpProgram() {
    Path tool = C.tool("logging_tool");
    Path program = Project.newFolder("twin").resolve("twin");
    Command.of(Requires.program(C.clang()), "-fopenmp", "-fopenmp-version=51", C.openMpHeaders())
        .args(C.SOURCES.resolve("twin.c"), tool, "-o", program)
        .args("-L" + C.llvmLibraries(), "-Wl,-rpath," + C.llvmLibraries())
        .run()
        .succeeded();
    openMp = LoggedEvent.of(Command.of(program).run());
  }

  @OnEachJdk
  void bothGiveTheSameEventsAndFrames(Jdk jdk) {
    List<LoggedEvent> java =
        LoggedEvent.of(
            Program.named("native/Twin")
                .on(jdk)
                .flags("-Djava.util.concurrent.ForkJoinPool.common.parallelism=1")
                .agent("tool=" + C.tool("logging_tool"))
                .run());

    for (String name : List.of("region", "nested region", "tasks", "nested lock")) {
      assertSame(java, name, events -> caseOnMainThread(events, name));
    }
    assertSame(java, "stolen task", TwinIT::stolenTask);
    assertSame(java, "barrier, primary", events -> barrierMember(events, 0));
    assertSame(java, "barrier, second member", events -> barrierMember(events, 1));
  }

  private static void assertSame(
      List<LoggedEvent> java, String name, Function<List<LoggedEvent>, List<String>> shape) {
    assertThat(shape.apply(java)).as(name).hasSizeGreaterThan(3).isEqualTo(shape.apply(openMp));
  }

  /** The requested size differs: a pool's parallelism does not count an outside caller. */
  private static String withFrames(LoggedEvent event) {
    return event.name().replaceAll(" requested=\\d+", "") + ": " + event.levels();
  }

  private static List<String> caseOnMainThread(List<LoggedEvent> events, String name) {
    return events.stream()
        .filter(event -> event.thread() == 1)
        .dropWhile(event -> !event.name().equals("probe case " + name))
        .skip(1)
        .takeWhile(event -> !event.name().startsWith("probe case"))
        .map(TwinIT::withFrames)
        .toList();
  }

  private static List<String> stolenTask(List<LoggedEvent> events) {
    // In task_switch, libomp still shows the thief's implicit task with an exit frame.
    return member(events, "probe stolen task", 1).stream()
        .map(event -> event.kind().equals("probe") ? withFrames(event) : event.name())
        .toList();
  }

  /** Threads that meet at a Java barrier are not joined, and their primary may leave first. */
  private static List<String> barrierMember(List<LoggedEvent> events, int index) {
    return member(events, "barrier+", index).stream()
        .filter(event -> !event.name().startsWith("join_barrier"))
        .map(event -> index == 0 || event.kind().endsWith("+") ? withFrames(event) : event.name())
        .toList();
  }

  /** Returns the events of the implicit task with some index in which an event occurs. */
  private static List<LoggedEvent> member(List<LoggedEvent> events, String inside, int index) {
    for (LoggedEvent candidate : events.stream().filter(e -> e.name().equals(inside)).toList()) {
      List<LoggedEvent> own =
          events.stream().filter(e -> e.thread() == candidate.thread()).toList();
      List<String> kinds = own.stream().map(LoggedEvent::kind).toList();
      int at = own.indexOf(candidate);
      int begin = kinds.subList(0, at).lastIndexOf("implicit+");
      int end = at + kinds.subList(at, kinds.size()).indexOf("implicit-");
      if (own.get(begin).name().endsWith("index=" + index)) {
        return own.subList(begin, end + 1);
      }
    }
    throw new AssertionError("member " + index + " has no " + inside);
  }
}
