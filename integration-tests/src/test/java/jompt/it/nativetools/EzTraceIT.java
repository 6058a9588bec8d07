package jompt.it.nativetools;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.Test;

/** Debian's EZTrace, unmodified, traces a fork/join program. */
class EzTraceIT {
  private static final Path LIBRARY = Path.of("/usr/lib/x86_64-linux-gnu/libeztrace-ompt.so");
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private static Program program() {
    Requires.that(Files.exists(LIBRARY), "Debian's eztrace");
    Requires.program("cc");
    return Program.named("native/CountedWork");
  }

  /** The recipe of the docs. The pool's workers are still alive at exit. */
  @OnEachJdk
  void underItsOwnLauncher(Jdk jdk) {
    Program program = program();
    Child child =
        Command.of("eztrace", "-t", "ompt", jdk.tool("java"))
            .args("-javaagent:" + Project.JAR + "=port=0,tool=" + LIBRARY)
            .args("-cp", program.joinedClassPath(), program.mainClass(), "leave-pool-running")
            .timeout(TIMEOUT)
            .run();

    assertTraceIsRight(child);
    assertThat(child.errLines()).hasSize(1);
  }

  @Test
  void loadedByTheAgentAlone() {
    assertTraceIsRight(
        program()
            .on(Jdk.current())
            .env("EZTRACE_TRACE", "ompt")
            .agent("tool=" + LIBRARY)
            .timeout(TIMEOUT)
            .run());
  }

  private static void assertTraceIsRight(Child child) {
    Path trace = child.succeeded().file("java_trace/eztrace_log.otf2");
    List<String> lines =
        Command.of(Requires.program("otf2-print"), trace).run().succeeded().out().lines().toList();
    Map<String, Long> counts =
        lines.stream()
            .collect(Collectors.groupingBy(line -> line.split(" ", 2)[0], Collectors.counting()));

    assertThat(counts)
        .containsEntry("THREAD_TEAM_BEGIN", 1L)
        .containsEntry("THREAD_TASK_CREATE", 127L)
        .containsEntry("THREAD_ACQUIRE_LOCK", 640L)
        .containsEntry("THREAD_RELEASE_LOCK", 640L)
        .containsEntry("LEAVE", counts.get("ENTER"));
  }
}
