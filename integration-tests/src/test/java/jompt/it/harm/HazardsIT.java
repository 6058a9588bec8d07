package jompt.it.harm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import jompt.it.harness.Child;
import jompt.it.harness.Http;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.OnEachJdkWithVirtualThreads;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One test for each way in which other agents have harmed applications. */
class HazardsIT {
  private static final Program CONTENDS = Program.named("harm/Contends");
  private static final Program SERVES = Program.named("lifecycle/Serves");

  @OnEachJdk
  void hooksLoadNoClass(Jdk jdk, @TempDir Path folder) throws IOException {
    Program witness = Program.named("harm/LoadWitness");
    Manifest manifest =
        new Manifest(
            new ByteArrayInputStream(
                "Manifest-Version: 1.0\nPremain-Class: LoadWitness\n".getBytes(ISO_8859_1)));
    new JarOutputStream(Files.newOutputStream(folder.resolve("witness.jar")), manifest).close();
    Program contends = Program.named("harm/Contends", witness.classPath().get(0));

    for (String mode : List.of("metrics", "profile")) {
      Child child =
          contends
              .on(jdk)
              .quick()
              .agent("mode=" + mode)
              .flags("-javaagent:" + folder.resolve("witness.jar"))
              .run()
              .succeeded();

      assertThat(child.out().lines())
          .as(mode)
          .containsExactly("sum 499500", "the program loaded Contends$Done");
    }
  }

  @OnEachJdk
  void startingDoesNotLoadForkJoinTaskBeforeItGetsItsFields(Jdk jdk) {
    Program shapes = Program.named("harm/Shapes");
    String bare = shapes.on(jdk).args("fields").run().out();
    Child watched = shapes.on(jdk).agent("report=r.txt", "trace=t").args("fields").run();

    assertThat(Integer.parseInt(watched.out())).isEqualTo(Integer.parseInt(bare) + 2);
  }

  @Test
  void aJdkWithRenamedInternalsLosesOneRuleAndSaysSo(@TempDir Path patch) throws IOException {
    Path file = Files.createDirectories(patch.resolve("java/util/concurrent"));
    Files.write(file.resolve("Phaser.class"), phaserWithout("doArrive"));
    try (Child child =
        Program.named("scenarios/measured/FourConstructs")
            .on(Jdk.current())
            .flags("--patch-module=java.base=" + patch)
            .agent()
            .args(100)
            .start()) {
      Metrics metrics = child.awaitOut("done 256").scrape();

      assertThat(metrics.series("jompt_rule_active"))
          .filteredOn(rule -> rule.value() == 0)
          .map(rule -> rule.labels().get("rule"))
          .containsExactly("phaser");
      assertThat(metrics.value("jompt_barrier_phases_total")).isEqualTo(20);
      assertThat(child.agentLines()).hasSize(2).anyMatch(line -> line.contains("phaser"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"metrics", "profile"})
  void tasksAreNeverWrapped(String mode) {
    Child child = Program.named("harm/PriorityTasks").on(Jdk.newest()).agent("mode=" + mode).run();

    assertThat(child.out()).isEqualTo("true 1 3 4");
  }

  @OnEachJdk
  void aWorkerThatIsSlowInItsHookMissesNoWakeUp(Jdk jdk) {
    Program program = Program.named("harm/DawdlingWorker");
    Child child = program.on(jdk).quick().agent("tool=" + program.asToolJar("Holder")).run();

    assertThat(child.succeeded().out()).isEqualTo("done\n");
  }

  @OnEachJdkWithVirtualThreads
  void hooksNeverParkACarrier(Jdk jdk) {
    Child child =
        Program.named("harm/OneCarrier")
            .on(jdk)
            .flags("-Djdk.virtualThreadScheduler.maxPoolSize=1")
            .agent("mode=profile", "events=e.jsonl")
            .run();

    assertThat(child.out()).isEqualTo("2000");
  }

  @Test
  void theAgentDoesNotWatchItselfAndHasOnlyDaemonThreads() {
    try (Child child = SERVES.on(Jdk.of(17)).agent("trace=t", "events=e").start()) {
      Http.get(child.awaitOut("ready").url("/"));
      child.scrape();
      Metrics metrics = child.scrape();

      assertThat(metrics.labels("jompt_threads", "pool")).noneMatch(pool -> pool.contains("jompt"));
      assertThat(metrics.sum("jompt_tasks_submitted_total")).isZero();
      assertThat(child.succeeded().out()).isEqualTo("ready\nnot a daemon: main\n");
      assertThat(child.file("e"))
          .as("the program causes no event, though binding the port takes locks on its thread")
          .isEmptyFile();
    }
  }

  @OnEachJdk
  void loggingAndTheMBeanServerAreLeftToTheApplication(Jdk jdk) {
    try (Child child =
        Program.named("harm/OwnLogManager")
            .on(jdk)
            .flags("-Xlog:class+init:file=init.txt")
            .agent()
            .start()) {
      child.awaitOut("waiting\n").scrape();
      Http.get(child.url("/"));

      assertThat(Project.read(child.file("init.txt")).lines())
          .filteredOn(
              line ->
                  line.matches(
                      ".*Initializing '(java/util/logging|.*MBeanServer(Builder|Factory)?').*"))
          .isEmpty();
      assertThat(child.succeeded().out().lines()).contains("got OwnLogManager$Manager");
      assertThat(Project.read(child.file("init.txt")).lines())
          .anyMatch(line -> line.contains("Initializing 'java/util/logging/LogManager'"));
    }
  }

  /** The JVM warns of a longer boot class path, and from 24 on of {@code sun.misc.Unsafe}. */
  @OnEachJdk
  void theJvmHasNothingToWarnOf(Jdk jdk) {
    try (Child child =
        CONTENDS.on(jdk).agent("mode=profile", "events=e", "trace=t", "report=r.html").start()) {
      child.awaitOut("sum").scrape();

      assertThat(child.succeeded().errLines()).singleElement().asString().contains("watching");
      assertThat(child.out()).isEqualTo("sum 499500\n");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"metrics", "profile"})
  void anOsgiStyleBundleRunsAndUnloadsAndItsMetricsOutliveIt(String mode) {
    try (Child child =
        Program.named("harm/Bundle").on(Jdk.newest()).agent("mode=" + mode).start()) {
      Metrics metrics = child.awaitOut("unloaded").scrape();

      assertThat(child.out()).isEqualTo("result 102\nunloaded true\n");
      assertThat(metrics.value("jompt_tasks_submitted_total", "pool~PlugIn")).isEqualTo(3);
      assertThat(metrics.value("jompt_pool_size", "pool~PlugIn")).isZero();
      assertThat(metrics.samples()).noneMatch(sample -> Double.isNaN(sample.value()));
    }
  }

  @Test
  void aSecondJvmWithTheSameOptionsTakesAnotherPort() {
    try (Child first = SERVES.on(Jdk.current()).agent().start()) {
      int port = first.url("").getPort();
      String options = "-javaagent:" + Project.JAR + "=port=" + port;
      try (Child second = SERVES.on(Jdk.current()).env("JAVA_TOOL_OPTIONS", options).start()) {
        assertThat(second.scrape().sum("jompt_rule_active")).isPositive();
        assertThat(second.url("").getPort()).isNotEqualTo(port);
        assertThat(second.succeeded().err()).contains("[jompt] port " + port + " is not free");
      }
    }
  }

  @Test
  void seriesAreCappedAndCountersNeverFall() {
    try (Child child = Program.named("harm/ManyNames").on(Jdk.current()).agent().start()) {
      Metrics before = child.awaitOut("round 0").scrape();
      Metrics after = child.pressEnter().awaitOut("round 1").scrape();

      assertThat(after.labels("jompt_threads", "pool"))
          .contains("other")
          .hasSameElementsAs(before.labels("jompt_threads", "pool"))
          .hasSizeLessThan(1_000);
      assertThat(after.sum("jompt_barrier_phases_total")).isEqualTo(3_000);
      assertThat(after.sum("jompt_dropped_total")).isGreaterThan(before.sum("jompt_dropped_total"));
      after.assertNoCounterFellSince(before);
    }
  }

  @Test
  void noStackIsWalkedUnderALock() {
    Child child = Program.named("harm/HolderStacks").on(Jdk.current()).agent().run();

    assertThat(child.out()).isEqualTo("walks under the lock: 0");
  }

  /** Returns this JDK's {@code Phaser} with one private method under another name. */
  private static byte[] phaserWithout(String method) throws IOException {
    byte[] bytes =
        Files.readAllBytes(Path.of(URI.create("jrt:/java.base/java/util/concurrent/Phaser.class")));
    // A name stands once in a class file, for the method and its calls alike.
    String text = new String(bytes, ISO_8859_1);
    assertThat(text.contains(method)).isTrue();
    return text.replace(method, method.toUpperCase(Locale.ROOT)).getBytes(ISO_8859_1);
  }
}
