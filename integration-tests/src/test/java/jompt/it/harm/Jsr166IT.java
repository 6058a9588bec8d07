package jompt.it.harm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Maven;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** OpenJDK's own tests of {@code java.util.concurrent} pass under the agent. */
@Isolated("OpenJDK's tests have short time limits")
@Tag("foreign")
class Jsr166IT {
  private static final Path SOURCES = Project.CACHE.resolve("jsr166-tck");
  private static Program suite;

  @BeforeAll
  static void compile() throws IOException {
    Requires.that(
        Files.isDirectory(SOURCES), "OpenJDK's tests (run integration-tests/fetch-jsr166-tck)");
    Path classes = Project.newFolder("jsr166");
    List<Path> classPath = new ArrayList<>(Maven.resolve("junit:junit:4.13.2"));
    classPath.add(classes);
    suite = Program.named("harm/StallWatch", classPath.toArray(Path[]::new));
    try (Stream<Path> files = Files.list(SOURCES)) {
      Command.jdkTool(Jdk.of(17), "javac", "-nowarn", "-d", classes)
          .args("-cp", suite.joinedClassPath())
          .args(files.filter(file -> file.toString().endsWith(".java")).toArray())
          .run()
          .succeeded();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"metrics", "profile"})
  void passes(String mode) {
    Child child = prepare().agent("mode=" + mode).run();

    assertThat(child.succeeded().out()).containsPattern("OK \\(4\\d{3} tests\\)");
    assertThat(stallsIn(child)).as("the JDK's own lost wake-up is rare").isLessThanOrEqualTo(2);
  }

  /**
   * The control for that tolerance. {@code -Djsr166.runs=N} sets the runs of each side. Eight runs
   * each on JDK 17 met no stall with the agent or without, which rules out only a frequent one.
   */
  @Test
  @Tag("long")
  void stallsNoMoreOftenThanWithNoAgent() {
    int runs = Integer.getInteger("jsr166.runs", 20);
    long alone = 0;
    long watched = 0;
    for (int run = 0; run < runs; run++) {
      alone += stallsIn(prepare().run());
      watched += stallsIn(prepare().agent().run());
    }
    String figures =
        "Stalls in %d runs each: %d with no agent, %d under jompt".formatted(runs, alone, watched);
    System.out.println(figures);
    assertThat(chanceOfAtLeast(watched, alone + watched)).as(figures).isGreaterThan(0.01);
  }

  /** If the agent changes nothing, which side a stall falls on is the toss of a coin. */
  private static double chanceOfAtLeast(long heads, long tosses) {
    double exactly = Math.pow(0.5, (double) tosses);
    double chance = 0;
    for (long count = tosses; count >= heads; count--) {
      chance += exactly;
      exactly *= (double) count / (tosses - count + 1);
    }
    return chance;
  }

  private static Jvm prepare() {
    return suite
        .on(Jdk.of(17))
        .flags(
            "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "-Djsr166.testImplementationDetails=true")
        .args("JSR166TestCase")
        .timeout(Duration.ofMinutes(4));
  }

  private static long stallsIn(Child child) {
    return child.err().lines().filter(line -> line.startsWith("woke a stalled pool")).count();
  }
}
