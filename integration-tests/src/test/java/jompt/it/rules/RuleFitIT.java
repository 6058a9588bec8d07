package jompt.it.rules;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuleFitIT {
  private static final Program FOUR_CONSTRUCTS = Program.named("scenarios/measured/FourConstructs");

  /** The JVM does not verify its own classes unless told to. An event log has every hook woven. */
  @OnEachJdk
  void everyRuleFitsAndWhatIsWovenPassesTheVerifier(Jdk jdk) {
    try (Child child =
        FOUR_CONSTRUCTS
            .on(jdk)
            .quick()
            .flags("-Xverify:all")
            .agent("events=events.jsonl")
            .args(600)
            .start()) {
      Metrics metrics = child.awaitOut("done 256").scrape();

      assertThat(metrics.series("jompt_rule_active"))
          .hasSizeGreaterThan(15)
          .allMatch(rule -> rule.value() == 1);
      assertThat(child.errLines()).hasSize(1);
    }
  }

  @OnEachJdk
  void aRenamedMethodSwitchesOffOnlyItsRule(Jdk jdk, @TempDir Path patch) throws IOException {
    checkWithRenamed(jdk, patch, "CyclicBarrier", "dowait", "cyclic_barrier");
  }

  @Test
  void soDoesAFieldThatAHookTakes(@TempDir Path patch) throws IOException {
    checkWithRenamed(Jdk.current(), patch, "CyclicBarrier", "barrierCommand", "cyclic_barrier");
  }

  @Test
  void soDoesAFieldThatAHookReadsItself(@TempDir Path patch) throws IOException {
    checkWithRenamed(Jdk.current(), patch, "Phaser", "state", "phaser");
  }

  @Test
  void aRenamedFieldOfForkJoinPoolLeavesTheOtherRulesOn(@TempDir Path patch) throws IOException {
    rename(Jdk.current(), patch, "ForkJoinPool", "queues");
    try (Child child =
        FOUR_CONSTRUCTS
            .on(Jdk.current())
            .quick()
            .flags("--patch-module", "java.base=" + patch)
            .agent()
            .args(600)
            .start()) {
      Metrics metrics = child.awaitOut("done 256").scrape();

      assertThat(metrics.series("jompt_rule_active"))
          .filteredOn(series -> series.value() == 0)
          .map(series -> series.labels().get("rule"))
          .containsExactly("fork_join");
      assertThat(metrics.sum("jompt_barrier_phases_total")).isEqualTo(50);
      assertThat(child.agentLines())
          .hasSize(2)
          .anyMatch(line -> line.contains("ForkJoinPool.queues"));
    }
  }

  /** JDK 25 stands in for a later one, which shows what is switched off but not why it must be. */
  @Test
  void aJdkNewerThanThoseTestedGetsOneLineAndStillHasItsHangsNamed(@TempDir Path patch)
      throws IOException {
    Jdk jdk = Jdk.of(25);
    edit(
        jdk,
        patch,
        "java/lang/VersionProps",
        classFile -> classFile.replaceAll("(?s)(\\x01\\x00.)25", "$128"));
    try (Child child =
        Program.named("scenarios/hangs/LockCycle")
            .on(jdk)
            .quick()
            .flags("--patch-module", "java.base=" + patch)
            .agent("stall=200ms")
            .start()) {
      assertThat(child.awaitErr("Advice").agentLines())
          .satisfiesExactly(
              line -> assertThat(line).contains("On a JDK newer than 25"),
              line -> assertThat(line).contains("watching"),
              line -> assertThat(line).contains("lock_deadlock (proven)", "LockCycle.java:8"));
    }
  }

  private static void rename(Jdk jdk, Path patch, String type, String member) throws IOException {
    String lengthPrefix = String.valueOf((char) member.length());
    edit(
        jdk,
        patch,
        "java/util/concurrent/" + type,
        classFile ->
            classFile.replace(
                lengthPrefix + member, lengthPrefix + member.toUpperCase(Locale.ROOT)));
  }

  private static void edit(Jdk jdk, Path patch, String type, UnaryOperator<String> change)
      throws IOException {
    try (FileSystem image =
        FileSystems.newFileSystem(
            URI.create("jrt:/"), Map.of("java.home", jdk.home().toString()))) {
      String file = type + ".class";
      String classFile = Files.readString(image.getPath("/modules/java.base", file), ISO_8859_1);
      Files.createDirectories(patch.resolve(file).getParent());
      Files.writeString(patch.resolve(file), change.apply(classFile), ISO_8859_1);
    }
  }

  /** Runs on a JDK in which one private member of a barrier class has another name. */
  private static void checkWithRenamed(Jdk jdk, Path patch, String type, String member, String rule)
      throws IOException {
    rename(jdk, patch, type, member);
    try (Child child =
        FOUR_CONSTRUCTS
            .on(jdk)
            .quick()
            .flags("--patch-module", "java.base=" + patch)
            .agent()
            .args(600)
            .start()) {
      Metrics metrics = child.awaitOut("done 256").scrape();

      assertThat(child.agentLines())
          .filteredOn(line -> line.contains("switched off"))
          .singleElement()
          .asString()
          .contains("rule " + rule, member);
      assertThat(metrics.series("jompt_rule_active"))
          .filteredOn(series -> series.value() == 0)
          .singleElement()
          .satisfies(series -> assertThat(series.labels()).containsEntry("rule", rule));
      assertThat(metrics.sum("jompt_barrier_phases_total"))
          .isEqualTo(rule.equals("phaser") ? 20 : 30);
      assertThat(metrics.sum("jompt_tasks_submitted_total")).isEqualTo(256);
    }
  }
}
