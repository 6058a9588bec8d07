package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.simulation.Simulation.MILLIS;
import static jompt.internal.tools.simulation.Simulation.site;
import static jompt.internal.tools.simulation.StatisticsBuilder.after;
import static jompt.internal.tools.simulation.StatisticsBuilder.share;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import jompt.internal.tools.profile.cpu.CallPath;
import jompt.internal.tools.profile.cpu.CpuClocks;
import jompt.internal.tools.profile.cpu.Tally;
import jompt.internal.tools.profile.cpu.Topic;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.SpanBounds;
import jompt.internal.tools.profile.workspan.TaskSiteProfile;
import jompt.internal.tools.profile.workspan.TaskSizes;
import jompt.internal.tools.profile.workspan.Timings;
import jompt.internal.tools.profile.workspan.WorkSpanTool;
import jompt.internal.tools.simulation.Simulation;
import jompt.internal.tools.simulation.Simulation.Actor;
import jompt.internal.tools.simulation.StatisticsBuilder;
import jompt.ompt.Frames;
import jompt.ompt.Invoker;
import jompt.ompt.Region;
import jompt.ompt.ThreadState;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;
import org.junit.jupiter.api.Test;

class CheckupTest {
  private static final Identity POOL = Identity.named("workers");

  private final Checkup checkup = new Checkup();
  private final Tally samples = new Tally();

  @Test
  void hotLockNamesTheHolder() {
    Finding finding =
        only(
            after(2_000)
                .work(100)
                .lock(
                    "index",
                    40,
                    4_000,
                    share(200, site("lookup")),
                    share(2_000, site("reindex"), site("main")),
                    share(1_800, site("reindex"), site("timer"))));
    assertThat(finding.kind()).isEqualTo("hot_lock");
    assertThat(finding.proven()).isFalse();
    assertThat(finding.message())
        .contains(
            "4 s waiting", "40 waits", "95% of that built up while app.App.reindex(App.java:1)");
    assertThat(finding.advice()).startsWith("Hold the lock for less time");
    assertThat(finding.sites()).containsExactly(site("reindex") + "", site("lookup") + "", "index");
  }

  @Test
  void aNewCulpritIsANewFinding() {
    Set<String> first = keys(after(2_000).lock("index", 40, 4_000, share(4_000, site("reindex"))));
    assertThat(
            keys(
                after(2_000)
                    .lock(
                        "index",
                        40,
                        4_000,
                        share(1_900, site("reindex")),
                        share(2_100, site("flush")))))
        .isEqualTo(first);
    assertThat(keys(after(2_000).lock("index", 40, 4_000, share(4_000, site("flush")))))
        .hasSize(1)
        .isNotEqualTo(first);
  }

  @Test
  void manyShortWaitsGetOtherAdvice() {
    assertThat(only(after(2_000).lock("counter", 100_000, 3_000)).advice())
        .startsWith("Take the lock less often");
  }

  @Test
  void aMethodsNameDoesNotHideAHotLock() {
    assertThat(only(after(2_000).lockAwaitedIn("take", "stock", 500, 4_000)).kind())
        .isEqualTo("hot_lock");
  }

  @Test
  void lockWaitingThatMattersLittleIsNoFinding() {
    assertNone(after(1_000).lock("brief", 50, 400));
    assertNone(after(3_000).lock("once", 1, 2_000));
    assertNone(after(50_000).lock("in a quiet server", 50, 2_000));
    assertNone(after(2_000).work(64_000).lock("in a busy server", 5_000, 4_000));
  }

  @Test
  void threadsThatEachWaitOnceMakeNoLockHot() {
    PoolStatistics eight =
        new PoolStatistics(
            POOL,
            true,
            Map.of(ThreadState.WAIT_SLEEP, 8),
            Map.of(ThreadState.WAIT_LOCK, 7_000 * MILLIS),
            8,
            0,
            0,
            0,
            OptionalLong.empty(),
            OptionalLong.empty());
    for (int waits : List.of(7, 70)) {
      Statistics statistics =
          with(after(3_000).lock("set-up", waits, 7_000).build(), List.of(eight), List.of());
      assertThat(examine(statistics, Timings.NONE, 2)).hasSize(waits == 7 ? 0 : 1);
    }
  }

  @Test
  void barrierImbalanceNamesTheStraggler() {
    Finding finding =
        only(after(1_000).barrier("step", 20, 60, Map.of("tile-2", 1_568L, "tile-0", 32L)));
    assertThat(finding.kind()).isEqualTo("barrier_imbalance");
    assertThat(finding.message()).contains("1.6 s", "20 phases", "98%", "\"tile-2\"");
    assertThat(finding.withoutData().message()).doesNotContain("tile-2");
    assertThat(finding.threads()).containsExactly("tile-2");
    assertThat(finding.sites()).containsExactly("step");
  }

  @Test
  void longWaitsAreAnImbalanceEvenIfTheStragglerChanges() {
    assertThat(
            only(after(1_000)
                    .work(1_400)
                    .barrier("step", 20, 60, Map.of("a", 500L, "b", 500L, "c", 600L)))
                .threads())
        .isEmpty();
  }

  @Test
  void aLackOfCoresIsNoImbalanceUnlessTheLateDoSomethingElse() {
    StatisticsBuilder statistics =
        after(2_500).work(3_000).barrier("step", 100, 200, Map.of("a", 1_000L, "b", 1_000L));
    sample(Topic.CORE_WAIT, POOL, 1_500);
    assertThat(only(statistics).kind())
        .as("other threads' lack of cores")
        .isEqualTo("barrier_imbalance");
    sample(Topic.PARTIES_CORE_WAIT, Identity.named("step"), 1_500);
    sample(Topic.ON_TIME, Identity.named("step"), 1_000, "compute", "run");
    assertNone(statistics);
    sample(Topic.LATE, Identity.named("step"), 2_000, "compute", "refine", "run");
    assertThat(only(statistics).sites()).containsExactly(site("refine").toString(), "step");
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
    WorkSpanTool tool = new WorkSpanTool(time::now, CpuClocks.NONE);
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
    assertThat(examine(after(1_000).tasks("app.Fib", 100_000, 90).build(), tool.timings(), 2))
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("100,000 tasks from " + site("split"), "300 ns each");
  }

  @Test
  void tinyTasksOfAPeriodAreCountedWithoutThoseOfTheHoursBefore() {
    assertThat(examine(after(60_000).build(), afterRuns(3_660).minus(afterRuns(3_600)), 2))
        .isEmpty();
    assertThat(examine(after(61_000).build(), afterRuns(4_850).minus(afterRuns(3_600)), 2))
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("1,250,000 tasks", "ran in 61 s", "300 ns each");
  }

  @Test
  void fewOrLargeOrRareTasksOrALibrarysAreNoFinding() {
    assertNone(after(1_000).tasks("app.Few", 5_000, 1));
    assertNone(after(1_000).tasks("app.Large", 200_000, 1_900));
    assertNone(after(9_000).tasks("app.Mixed", 200_000, 150_000, 8_000));
    assertNone(after(50_000).tasks("app.Rare", 200_000, 20));
    Statistics flood = after(1_000).tasks("app.Mailbox", 2_000_000, 300).build();
    TaskStatistics own = flood.tasks().get(0);
    TaskStatistics librarys =
        new TaskStatistics(
            POOL,
            own.site(),
            own.completed(),
            0,
            0,
            0,
            own.queueTime(),
            own.runTime(),
            Frames.Owner.LIBRARY);
    assertThat(examine(with(flood, List.of(), List.of(librarys)), Timings.NONE, 2)).isEmpty();
  }

  @Test
  void lowParallelismNamesTheSerialPart() {
    List<Finding> findings = examine(after(1_000).build(), serialThenTwoHalves(800, 100), 2);
    assertThat(findings).singleElement().extracting(Finding::kind).isEqualTo("low_parallelism");
    assertThat(findings.get(0).message())
        .contains("1.11 times as fast on 2 cores", "1 s of work, 900 ms", "89%", "App.serial");
    assertThat(findings.get(0).advice()).contains("44% less time");
  }

  @Test
  void enoughParallelismForThisMachineIsNoFinding() {
    assertThat(examine(after(1_000).build(), serialThenTwoHalves(200, 400), 2)).isEmpty();
    assertThat(examine(after(1_000).build(), serialThenTwoHalves(800, 100), 1)).isEmpty();
    assertThat(examine(after(1_000).build(), serialThenTwoHalves(200, 400), 8)).hasSize(1);
  }

  @Test
  void shortOfCoresGivesItsCauseAsFarAsThatIsKnown() {
    sample(Topic.ELAPSED, Tally.NOTHING, 4_000);
    sample(Topic.CPU, POOL, 2_000);
    sample(Topic.CORE_WAIT, POOL, 2_000);
    assertNone(after(4_000));
    sample(Topic.CORE_WAIT, POOL, 4_000);
    assertThat(only(after(4_000)).message()).contains("waited 6 s for a core", "is not known");
    sample(Topic.PROCESS_ELAPSED, Tally.NOTHING, 4_000);
    sample(Topic.PROCESS_CPU, Tally.NOTHING, 2_000);
    assertThat(only(after(4_000)).message())
        .contains("Other processes", "only 0.5 of 2")
        .doesNotContain("too many");
    sample(Topic.THROTTLED, Tally.NOTHING, 3_000);
    assertThat(only(after(4_000)).message())
        .contains("A CPU limit")
        .doesNotContain("Other processes");
    sample(Topic.CORE_WAIT, POOL, 120_000);
    assertThat(only(after(4_000).work(1)).message())
        .contains("too many threads", "32 of them in the pool workers");
  }

  @Test
  void serialCodeIsFoundInSamplesOnlyOnAThreadThatHandsOutParallelWork() {
    Identity main = Identity.named("1");
    sample(Topic.RUNS_ALONE, main, 2_400, "compute", "merge", "main");
    sample(Topic.RUNS_IN_COMPANY, Tally.NOTHING, 600, "compute", "each");
    assertNone(after(3_000));
    sample(Topic.COORDINATES, main, 100);
    assertThat(only(after(3_000)).message())
        .contains("about 1.25 times", site("merge") + ", mostly in app.App.compute");
  }

  @Test
  void aFrameworksStartIsNoSerialCode() {
    Identity main = Identity.named("1");
    sample(Topic.RUNS_ALONE, main, 2_400, "a", "b", "c", "d", "e", "f", "main");
    sample(Topic.RUNS_IN_COMPANY, Tally.NOTHING, 600, "compute", "each");
    sample(Topic.COORDINATES, main, 100);
    assertNone(after(3_000));
  }

  @Test
  void blockingMattersOnlyIfTasksQueueMeanwhile() {
    sample(Topic.POOL_BUSY, POOL, 2_000);
    sample(Topic.POOL_BLOCKED, POOL, 1_900);
    sample(Topic.BLOCKING_CALL, POOL, 1_900, "fetch");
    Statistics hardlyQueued = after(2_000).tasks("app.Fetch", 40, 2_000).build();
    assertThat(examine(hardlyQueued, Timings.NONE, 2)).isEmpty();
    Histogram twoSeconds = hardlyQueued.tasks().get(0).runTime();
    TaskStatistics queued =
        new TaskStatistics(
            POOL, "app.Fetch", 40, 0, 0, 0, twoSeconds, twoSeconds, Frames.Owner.APPLICATION);
    assertThat(examine(with(hardlyQueued, List.of(), List.of(queued)), Timings.NONE, 2))
        .singleElement()
        .extracting(Finding::sites)
        .isEqualTo(List.of(site("fetch").toString()));
  }

  @Test
  void aLittleSpinningOrCollectingIsNoFinding() {
    sample(Topic.RUNS_IN_COMPANY, Tally.NOTHING, 4_000, "compute");
    sample(Topic.SPINS, Tally.NOTHING, 600, "awaitTurn");
    sample(Topic.PAUSES, Tally.NOTHING, 600);
    assertNone(after(4_000));
    sample(Topic.SPINS, Tally.NOTHING, 3_400, "awaitTurn");
    sample(Topic.PAUSES, Tally.NOTHING, 1_400);
    assertThat(examine(after(4_000).build(), Timings.NONE, 2))
        .extracting(Finding::kind)
        .containsExactlyInAnyOrder("spin_wait", "gc_bound");
  }

  @Test
  void theCostliestFindingsComeFirstAndOnlySoManyAreKept() {
    StatisticsBuilder statistics = after(1_000);
    for (int i = 1; i <= 2 * Checkup.MAX_FINDINGS; i++) {
      statistics.lock("lock " + i, 10, 1_000L * i);
    }
    List<Finding> findings = examine(statistics.build(), Timings.NONE, 2);
    assertThat(findings).hasSize(Checkup.MAX_FINDINGS);
    assertThat(findings.get(0).sites()).contains("lock 200");
    assertThat(findings.get(99).sites()).contains("lock 101");
  }

  /** Makes up the profile of a region on one thread, with 1,000 tasks of 300 ns in each run. */
  private static Timings afterRuns(long runs) {
    long tasks = 1_000 * runs;
    long work = 300 * tasks;
    long span = 300 * runs;
    TaskSizes sizes = new TaskSizes(300, 300, List.of(tasks), List.of(work));
    TaskSiteProfile site =
        new TaskSiteProfile("split", "Split", tasks, work, runs, span, span / 2, 0, sizes);
    List<Long> expected = RegionProfile.CORES.stream().map(cores -> work / cores).toList();
    return new Timings(
        List.of(
            new RegionProfile(
                "region",
                runs,
                work,
                work,
                new SpanBounds(span, 0, 0, 0, 0),
                0,
                0,
                work,
                expected,
                List.of(site),
                1)),
        List.of(),
        0);
  }

  /** Profiles a region in a pool of eight. */
  private static Timings serialThenTwoHalves(long serialMillis, long halfMillis) {
    Simulation time = new Simulation();
    WorkSpanTool tool = new WorkSpanTool(time::now, CpuClocks.NONE);
    time.start(tool);
    Actor main = time.outsider("main");
    Actor worker = time.worker("worker");
    Region region = main.open("region", 8, Invoker.RUNTIME);
    worker.run(main.fork("serial"));
    time.pass(serialMillis);
    List.of(worker.fork("half"), worker.fork("half")).forEach(half -> worker.run(half, halfMillis));
    worker.complete();
    main.close(region);
    return tool.timings();
  }

  private static Statistics with(
      Statistics other, List<PoolStatistics> pools, List<TaskStatistics> tasks) {
    return new Statistics(
        other.uptimeNanos(),
        pools,
        tasks,
        List.of(),
        other.locks(),
        List.of(),
        List.of(),
        Set.of(),
        Map.of(),
        Map.of());
  }

  private void sample(Topic topic, Identity subject, long millis, String... methods) {
    samples.add(
        topic,
        subject,
        new CallPath("", Stream.of(methods).map(Simulation::site).toList()),
        millis * MILLIS);
  }

  private Map<String, Finding> byKey(Statistics statistics, Timings timings, int cores) {
    return checkup.examine(new Period(statistics, samples, timings, Optional.empty(), cores, true));
  }

  private List<Finding> examine(Statistics statistics, Timings timings, int cores) {
    return List.copyOf(byKey(statistics, timings, cores).values());
  }

  private Set<String> keys(StatisticsBuilder statistics) {
    return byKey(statistics.build(), Timings.NONE, 2).keySet();
  }

  private Finding only(StatisticsBuilder statistics) {
    List<Finding> findings = examine(statistics.build(), Timings.NONE, 2);
    assertThat(findings).hasSize(1);
    return findings.get(0);
  }

  private void assertNone(StatisticsBuilder statistics) {
    assertThat(examine(statistics.build(), Timings.NONE, 2)).isEmpty();
  }
}
