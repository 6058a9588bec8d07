package jompt.internal.tools.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
  @TempDir Path folder;

  @Test
  void aLongerRunWithMovedLinesIsNoWorse() throws IOException {
    Comparison answer =
        compare(
            report(10, lock("a.B.lambda$run$0(B.java:7)", 8, 400, "a.B.put(B.java:20)")),
            report(40, lock("a.B.lambda$run$3(B.java:9)", 36, 1700, "a.B.put(B.java:22)")));
    assertThat(answer.lines()).first().isEqualTo("No worse.");
    assertThat(answer.isWorse()).isFalse();
  }

  @Test
  void aMovedLockIsStillMatchedWhenItGrows() throws IOException {
    Comparison answer =
        compare(
            report(10, lock("a.B.<init>(B.java:7)", 1, 400, "a.B.put(B.java:20)")),
            report(10, lock("a.B.<init>(B.java:8)", 9, 400, "a.B.sort(B.java:31)")));
    assertThat(answer.isWorse()).isTrue();
    assertThat(answer.lines())
        .containsSequence(
            "Waiting for the lock a.B.<init>(B.java:8)",
            "  from 10% to 90% of the run's length",
            "  mostly because of a.B.sort(B.java:31)");
  }

  @Test
  void longerWaitsCountThoughTheRunGrewWithThem() throws IOException {
    assertThat(
            compare(report(1, lock("L", 3, 300, "h")), report(5, lock("L", 15, 300, "h"))).lines())
        .contains("  from 10 ms to 50 ms for each wait");
  }

  @Test
  void aFewLongWaitsInPlaceOfManyAreNoWorse() throws IOException {
    assertThat(
            compare(report(10, lock("L", 30, 30_000, "h")), report(10, lock("L", 2, 20, "h")))
                .isWorse())
        .isFalse();
  }

  @Test
  void aRenamedLockIsNoWorseAndAFurtherOneIs() throws IOException {
    String old = report(10, lock("a.Old.make(Old.java:1)", 5, 100, "h"));
    assertThat(compare(old, report(10, lock("a.New.make(New.java:1)", 5, 100, "h"))).isWorse())
        .isFalse();
    assertThat(compare(report(10, "'locks':[]"), old).isWorse()).isTrue();
  }

  @Test
  void aShortNameIsShownOnlyIfItSaysMore() throws IOException {
    String none = report(10, "'resources':[],'locks':[]");
    String run = "'resources':[],'locks':[{'name':'%s','short_name':'%s','wait_seconds':9}]";
    assertThat(compare(none, report(10, run.formatted("B.make(B.java:2)", "B.LOCK"))).lines())
        .contains("Waiting for the lock B.LOCK from B.make(B.java:2)");
    assertThat(
            compare(none, report(10, run.formatted("synchronized at B.put(B.java:2)", "B.put")))
                .lines())
        .contains("Waiting for the lock synchronized at B.put(B.java:2)");
  }

  @Test
  void growthThatIsSmallBesideTheRunIsNoise() throws IOException {
    assertThat(
            compare(report(10, lock("L", 0.01, 50, "h")), report(10, lock("L", 0.5, 50, "h")))
                .isWorse())
        .isFalse();
  }

  @Test
  void queuesAreJudgedForEachTask() throws IOException {
    assertThat(compare(report(10, tasks(100, 1, 2)), report(10, tasks(500, 5, 10))).isWorse())
        .isFalse();
    assertThat(compare(report(10, tasks(100, 1, 2)), report(10, tasks(100, 1, 20))).lines())
        .contains("Queue time of the tasks of a.B.send(B.java:3)");
    assertThat(compare(report(10, tasks(100, 1, 2)), report(10, tasks(100, 4, 2))).lines())
        .contains("  from 10 ms to 40 ms for each task");
  }

  @Test
  void tasksThatNeverRanDoNotThinOutTheTimeOfTheOthers() throws IOException {
    String run =
        "'resources':[],'tasks':[{'site':'a.B.send(B.java:3)','count':%d,'runs':100,'started':100,'run_seconds':%d,'queue_seconds':4}]";
    String noneRejected = report(10, run.formatted(100, 2));
    assertThat(compare(report(10, run.formatted(900, 2)), noneRejected).isWorse()).isFalse();
    assertThat(compare(noneRejected, report(10, run.formatted(900, 8))).lines())
        .contains("  from 20 ms to 80 ms for each task");
  }

  @Test
  void workersThatLastAsLongAsTheRunAreNoSlowerTasks() throws IOException {
    assertThat(compare(report(10, tasks(4, 40, 0)), report(60, tasks(4, 240, 0))).isWorse())
        .isFalse();
  }

  @Test
  void aNewFindingIsWorseAndAMovedOneIsNot() throws IOException {
    String found = report(10, finding("unobserved_failure", "a.B.run(B.java:5)"));
    assertThat(compare(report(10, "'findings':[]"), found).lines())
        .contains("Worse.", "New finding: unobserved_failure at a.B.run(B.java:5)");
    assertThat(
            compare(report(10, finding("unobserved_failure", "a.B.run(B.java:4)")), found)
                .isWorse())
        .isFalse();
    assertThat(
            compare(report(10, finding("unobserved_failure", "a.C.run(C.java:5)")), found)
                .isWorse())
        .isTrue();
  }

  @Test
  void aFindingOnItsThresholdIsOnlyNoted() throws IOException {
    String hot =
        report(
            10,
            lock("L", 1.1, 100, "a.B.put(B.java:2)")
                + ","
                + finding("hot_lock", "a.B.put(B.java:2)"));
    Comparison answer = compare(report(10, lock("L", 0.9, 100, "a.B.put(B.java:2)")), hot);
    assertThat(answer.isWorse()).isFalse();
    assertThat(answer.lines())
        .anyMatch(line -> line.contains("hot_lock") && line.contains("does not count"));
    assertThat(compare(report(10, lock("L", 0.2, 100, "a.B.put(B.java:2)")), hot).isWorse())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({"gc_bound,gc_seconds", "spin_wait,spinning_seconds"})
  void pausesAndSpinningOnTheirThresholdAreOnlyNoted(String kind, String field) throws IOException {
    String time = "'resources':[],'thread_time':{'" + field + "':%s}";
    String found = report(10, time.formatted(3.1) + "," + finding(kind, "a.B.fill(B.java:2)"));
    assertThat(compare(report(10, time.formatted(2.9)), found).isWorse()).isFalse();
    assertThat(compare(report(10, time.formatted(0.5)), found).isWorse()).isTrue();
  }

  /** The first release wrote these two, from one run of SharedRandom each. */
  @Test
  void workThatGrowsWithTheCoresIsNamed() throws IOException {
    String one = stored("shared-random-one-core.json");
    String two = stored("shared-random-two-cores.json");
    assertThat(compare(one, two).lines())
        .containsSequence(
            "Work of the region SharedRandom.main(SharedRandom.java:19)",
            "  from 448 ms to 2.26 s for each run");
    assertThat(compare(two, one).isWorse()).isFalse();
    assertThat(compare(two, two).isWorse()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]",
        "{}",
        "<html>",
        "{'schema':1,'wall_seconds':1,'locks':[{",
        "{'schema':1,'wall_seconds':1}{}",
        "{'schema':1,'wall_seconds':1e999}",
        "{'schema':1,'wall_seconds':0}",
        "{'schema':2,'wall_seconds':1}"
      })
  void whatIsNoReportGetsOneLineThatNamesTheFile(String text) {
    assertThatThrownBy(() -> compare(report(1, "'locks':[]"), text))
        .isInstanceOf(IOException.class)
        .hasMessageMatching(".*new\\.json .*\\.");
  }

  @Test
  void aMethodsWorkIsComparedOnlyBetweenUnlikeCores() throws IOException {
    String run =
        "{'schema':1,'cores':%d,'every_task_timed':true,'wall_seconds':%d,'hottest_methods':[{'method':'a.B.draw','seconds':%3$d,'leaves':[{'method':'java.util.Random.next','seconds':%3$d}]}]}";
    assertThat(compare(run.formatted(1, 2, 2), run.formatted(4, 3, 12)).lines())
        .containsSequence(
            "Work in the method a.B.draw",
            "  from 2 s to 12 s in all",
            "  mostly because of java.util.Random.next");
    assertThat(compare(run.formatted(1, 2, 2), run.formatted(4, 1, 2)).isWorse()).isFalse();
    assertThat(compare(run.formatted(4, 1, 2), run.formatted(4, 3, 12)).isWorse()).isFalse();
  }

  @Test
  void thresholdsMustMakeSense() {
    assertThatThrownBy(() -> new Thresholds(1, 2, 0)).hasMessageContaining("above 1");
    assertThatThrownBy(() -> new Thresholds(2, 2, Double.NaN)).hasMessageContaining("share");
  }

  private Comparison compare(String older, String newer) throws IOException {
    return Comparison.of(
        Files.writeString(folder.resolve("old.json"), older.replace('\'', '"')),
        Files.writeString(folder.resolve("new.json"), newer.replace('\'', '"')),
        Thresholds.DEFAULT);
  }

  private static String stored(String name) throws IOException {
    try (InputStream in = ComparisonTest.class.getResourceAsStream("/compare/" + name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static String report(double seconds, String fields) {
    return "{'schema':1,'program':'P','cores':2,'wall_seconds':%s,%s}".formatted(seconds, fields);
  }

  private static String lock(String name, double seconds, int waits, String holder) {
    return "'locks':[{'name':'%s','wait_seconds':%s,'contended':%d,'holders':[{'site':'%s','seconds':%s}]}]"
        .formatted(name, seconds, waits, holder, seconds);
  }

  private static String tasks(int count, double run, double queue) {
    return "'tasks':[{'site':'a.B.send(B.java:3)','count':%d,'run_seconds':%s,'queue_seconds':%s}]"
        .formatted(count, run, queue);
  }

  private static String finding(String kind, String site) {
    return "'findings':[{'kind':'%s','message':'m','sites':['%s']}]".formatted(kind, site);
  }
}
