package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.simulation.Simulation.site;
import static jompt.internal.tools.simulation.StatisticsBuilder.after;
import static jompt.internal.tools.simulation.StatisticsBuilder.share;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.TaskSiteProfile;
import jompt.internal.tools.profile.workspan.TaskSizes;
import jompt.internal.tools.profile.workspan.WorkSpanTool;
import jompt.internal.tools.simulation.Simulation;
import jompt.internal.tools.simulation.Simulation.Actor;
import jompt.internal.tools.simulation.StatisticsBuilder;
import jompt.ompt.Invoker;
import jompt.ompt.Region;
import jompt.ompt.Site;
import jompt.ompt.findings.Finding;
import org.junit.jupiter.api.Test;

class CheckupTest {
  private static final long HOUR = 3_600_000;

  private final Checkup checkup = new Checkup(2);

  @Test
  void hotLockNamesTheHolderBehindAWrapper() {
    Site wrapper = new Site("org.eclipse.jetty.util.thread.AutoLock", "close", "AutoLock.java", 9);
    Finding finding =
        only(
            after(2_000)
                .work(100)
                .lock(
                    "index",
                    40,
                    4_000,
                    share(200, wrapper, site("lookup")),
                    share(2_000, wrapper, site("reindex"), site("main")),
                    share(1_800, wrapper, site("reindex"), site("timer"))));

    assertThat(finding.kind()).isEqualTo("hot_lock");
    assertThat(finding.proven()).isFalse();
    assertThat(finding.message())
        .contains(
            "4 s waiting", "40 waits", "95% of that built up while app.App.reindex(App.java:1)");
    assertThat(finding.advice()).startsWith("Hold the lock for less time");
    assertThat(finding.sites()).containsExactly(site("reindex") + "", site("lookup") + "", "index");
  }

  @Test
  void manyShortWaitsGetOtherAdvice() {
    assertThat(only(after(2_000).lock("counter", 100_000, 3_000)).advice())
        .startsWith("Take the lock less often");
  }

  @Test
  void lockWaitingThatMattersLittleIsNoFinding() {
    assertNone(after(1_000).lock("brief", 50, 400));
    assertNone(after(2_000).lockAwaitedIn("poll", "a pool's queue", 500, 4_000));
    assertNone(after(3_000).lock("once", 1, 2_000));
    assertNone(after(50_000).lock("in a quiet server", 50, 2_000));
    assertNone(after(2_000).work(64_000).lock("in a busy server", 5_000, 4_000));
  }

  @Test
  void barrierImbalanceNamesTheStraggler() {
    Finding finding =
        only(after(1_000).barrier("step", 20, 60, Map.of("tile-2", 1_568L, "tile-0", 32L)));

    assertThat(finding.kind()).isEqualTo("barrier_imbalance");
    assertThat(finding.message()).contains("1.6 s", "20 phases", "98%", "\"tile-2\"");
    assertThat(finding.threads()).containsExactly("tile-2");
    assertThat(finding.sites()).containsExactly("step");
  }

  @Test
  void longWaitsAreAnImbalanceEvenIfTheStragglerChanges() {
    Map<String, Long> inTurn = Map.of("a", 500L, "b", 500L, "c", 600L);

    assertThat(only(after(1_000).work(1_400).barrier("step", 20, 60, inTurn)).threads()).isEmpty();
  }

  @Test
  void aBalancedBarrierIsNoFinding() {
    assertNone(after(2_000).work(3_000).barrier("fair", 500, 1_000, Map.of("a", 550L, "b", 450L)));
    assertNone(after(2_000).barrier("fine-grained", 50_000, 100_000, Map.of("a", 1_000L)));
    assertNone(after(2_000).barrier("a signal", 500, 500, Map.of("a", 1_500L)));
    assertNone(after(2_000).barrier("a start gate", 1, 8, Map.of("main", 7_000L)));
    assertNone(after(2_000).work(3_000).barrier("nameless", 500, 1_000, Map.of("other", 900L)));
  }

  @Test
  void tinyTasksGiveTheirMeanSize() {
    Finding finding = only(after(1_000).tasks("app.Fib", 2_000_000, 300));

    assertThat(finding.kind()).isEqualTo("tiny_tasks");
    assertThat(finding.message()).contains("2,000,000 tasks from app.Fib", "150 ns each");
  }

  @Test
  void pausesDoNotHideTinyTasks() {
    assertThat(only(after(5_000).tasks("app.Fib", 1_000_000, 900_000, 6_000)).message())
        .contains("90% of them for less than a microsecond");
  }

  @Test
  void aProfileNamesTheLineThatForksTinyTasksAndOnlyOnce() {
    Simulation time = new Simulation();
    WorkSpanTool tool = new WorkSpanTool(time::now);
    time.start(tool);
    Actor main = time.outsider("main");
    Actor worker = time.worker("worker");
    Region region = main.open("region", 1, Invoker.RUNTIME);
    for (int i = 0; i < 100_000; i++) {
      worker.run(main.fork("split"));
      time.passNanos(300);
      worker.complete();
    }
    main.close(region);

    assertThat(checkup.examine(after(1_000).tasks("app.Fib", 100_000, 90).build(), tool.regions()))
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("100,000 tasks from " + site("split"), "300 ns each");
  }

  @Test
  void tinyTasksOfTheLastMinutesAreCountedWithoutThoseOfTheHoursBefore() {
    checkup.examine(after(HOUR).build(), afterRuns(3_600));

    assertThat(checkup.examine(after(HOUR + 60_000).build(), afterRuns(3_660))).isEmpty();
    assertThat(checkup.examine(after(HOUR + 61_000).build(), afterRuns(4_850)))
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("1,250,000 tasks", "ran in 61 s", "300 ns each");
  }

  @Test
  void fewOrLargeOrRareTasksOrMessagesAreNoFinding() {
    assertNone(after(1_000).tasks("app.Few", 5_000, 1));
    assertNone(after(1_000).tasks("app.Large", 200_000, 1_900));
    assertNone(after(9_000).tasks("app.Mixed", 200_000, 150_000, 8_000));
    assertNone(after(50_000).tasks("app.Rare", 200_000, 20));
    assertNone(after(1_000).tasks("org.apache.pekko.dispatch.Mailbox", 2_000_000, 300));
  }

  @Test
  void lowParallelismNamesTheSerialPart() {
    List<Finding> findings = checkup.examine(after(1_000).build(), serialThenTwoHalves(800, 100));

    assertThat(findings).singleElement().extracting(Finding::kind).isEqualTo("low_parallelism");
    assertThat(findings.get(0).message())
        .contains("1.11 times as fast on 2 cores", "1 s of work, 900 ms", "89%", "App.serial");
    assertThat(findings.get(0).advice()).contains("44% less time");
  }

  @Test
  void enoughParallelismForThisMachineIsNoFinding() {
    assertThat(checkup.examine(after(1_000).build(), serialThenTwoHalves(200, 400))).isEmpty();
    assertThat(new Checkup(1).examine(after(1_000).build(), serialThenTwoHalves(800, 100)))
        .isEmpty();
    assertThat(new Checkup(8).examine(after(1_000).build(), serialThenTwoHalves(200, 400)))
        .hasSize(1);
  }

  @Test
  void aFindingComesAndGoesInALongRun() {
    assertThat(examine(after(HOUR).lock("index", 10, 10))).isEmpty();
    assertThat(examine(after(HOUR + 60_000).lock("index", 10, 10))).isEmpty();

    Finding finding = only(after(HOUR + 90_000).lock("index", 510, 50_010));
    assertThat(finding.active()).isTrue();
    assertThat(finding.message()).contains("50 s waiting", "500 waits over 90 s");

    examine(after(HOUR + 120_000).lock("index", 510, 50_010));
    assertThat(only(after(HOUR + 180_000).lock("index", 510, 50_010)).active()).isFalse();
  }

  @Test
  void theCostliestFindingsComeFirstAndOnlySoManyAreKept() {
    StatisticsBuilder statistics = after(1_000);
    for (int i = 1; i <= 2 * Checkup.MAX_FINDINGS; i++) {
      statistics.lock("lock " + i, 10, 1_000L * i);
    }

    List<Finding> findings = examine(statistics);

    assertThat(findings).hasSize(Checkup.MAX_FINDINGS);
    assertThat(findings.get(0).sites()).contains("lock 200");
    assertThat(findings.get(99).sites()).contains("lock 101");
  }

  /** Makes up the profile of a region on one thread, with 1,000 tasks of 300 ns in each run. */
  private static List<RegionProfile> afterRuns(long runs) {
    long tasks = 1_000 * runs;
    long work = 300 * tasks;
    long span = 300 * runs;
    TaskSizes sizes = new TaskSizes(300, 300, List.of(tasks), List.of(work));
    TaskSiteProfile site =
        new TaskSiteProfile("split", "Split", tasks, work, runs, span, span / 2, 0, sizes);
    List<Long> expected = RegionProfile.CORES.stream().map(cores -> work / cores).toList();
    return List.of(
        new RegionProfile("region", runs, work, work, span, 0, work, expected, List.of(site)));
  }

  /** Profiles a region in a pool of eight. */
  private static List<RegionProfile> serialThenTwoHalves(long serialMillis, long halfMillis) {
    Simulation time = new Simulation();
    WorkSpanTool tool = new WorkSpanTool(time::now);
    time.start(tool);
    Actor main = time.outsider("main");
    Actor worker = time.worker("worker");
    Region region = main.open("region", 8, Invoker.RUNTIME);
    worker.run(main.fork("serial"));
    time.pass(serialMillis);
    List.of(worker.fork("half"), worker.fork("half")).forEach(half -> worker.run(half, halfMillis));
    worker.complete();
    main.close(region);
    return tool.regions();
  }

  private List<Finding> examine(StatisticsBuilder statistics) {
    return checkup.examine(statistics.build(), List.of());
  }

  private Finding only(StatisticsBuilder statistics) {
    List<Finding> findings = examine(statistics);
    assertThat(findings).hasSize(1);
    return findings.get(0);
  }

  private static void assertNone(StatisticsBuilder statistics) {
    assertThat(new Checkup(2).examine(statistics.build(), List.of())).isEmpty();
  }
}
