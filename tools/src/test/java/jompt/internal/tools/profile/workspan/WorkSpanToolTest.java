package jompt.internal.tools.profile.workspan;

import static jompt.internal.tools.simulation.Simulation.MILLIS;
import static jompt.internal.tools.simulation.Simulation.site;
import static jompt.ompt.Endpoint.BEGIN;
import static jompt.ompt.Endpoint.END;
import static jompt.ompt.Invoker.PROGRAM;
import static jompt.ompt.Invoker.RUNTIME;
import static jompt.ompt.ThreadState.WAIT_BARRIER_IMPLICIT_PARALLEL;
import static jompt.ompt.ThreadState.WAIT_LOCK;
import static jompt.ompt.ThreadState.WAIT_TASKWAIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import jompt.internal.tools.profile.cpu.CpuClocks;
import jompt.internal.tools.profile.cpu.Tally;
import jompt.internal.tools.simulation.Simulation;
import jompt.internal.tools.simulation.Simulation.Actor;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
import jompt.ompt.Region;
import jompt.ompt.Task;
import jompt.ompt.WaitId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WorkSpanToolTest {
  private final Simulation time = new Simulation();

  /** The elapsed time in which no thread had a core. */
  private long stalled;

  private int cpuReadings;
  private final CpuClocks cpu =
      new CpuClocks() {
        @Override
        public long ofCurrentThread() {
          return of(0);
        }

        @Override
        public long of(long threadId) {
          cpuReadings++;
          return time.now() + 10_000 * MILLIS - stalled;
        }
      };
  private final WorkSpanTool tool = new WorkSpanTool(time::now, cpu);
  private final Actor main = time.outsider("main");
  private final Actor first = time.worker("first");
  private final Actor second = time.worker("second");

  @BeforeEach
  void start() {
    time.passNanos(-5_000 * MILLIS); // System.nanoTime may be negative.
    time.start(tool);
  }

  @Test
  void serialPartThenSixteenTiles() {
    RegionProfile region = sceneOnTwoWorkers();

    assertWorkAndSpan(region, 1000, 250);
    assertThat(region.wallNanos()).isEqualTo(600 * MILLIS);
    assertThat(region.parallelism()).isEqualTo(4);
    assertThat(region.threads()).isEqualTo(2);
    assertThat(region.efficiency()).isEqualTo(1000 / 1200.0);
    assertThat(tasksOf(region, "scene"))
        .extracting("tasks", "workNanos", "criticalTasks", "criticalNanos", "idleNanos")
        .containsExactly(1L, 200 * MILLIS, 1L, 200 * MILLIS, 200 * MILLIS);
    assertThat(tasksOf(region, "tile"))
        .extracting("tasks", "workNanos", "criticalTasks", "criticalNanos", "idleNanos")
        .containsExactly(16L, 800 * MILLIS, 1L, 50 * MILLIS, 0L);
  }

  @Test
  void predictsSpeedUpAndGain() {
    RegionProfile region = sceneOnTwoWorkers();

    assertThat(region.speedUpOn(1)).isEqualTo(1);
    assertThat(region.speedUpOn(2)).isCloseTo(1000 / 600.0, within(0.01));
    assertThat(region.speedUpOn(4)).isCloseTo(1000 / 400.0, within(0.02));
    assertThat(region.speedUpOn(6)).isCloseTo(1000 / (200 + 800 / 6.0), within(0.1));
    assertThat(region.speedUpOn(1000)).isCloseTo(4, within(0.01));
    assertThat(region.gainIfTwiceAsFast(tasksOf(region, "scene"), 2))
        .isCloseTo(100 / 600.0, within(0.02));
    assertThat(region.gainIfTwiceAsFast(tasksOf(region, "tile"), 2))
        .isCloseTo(200 / 600.0, within(0.02));
  }

  @Test
  void predictsFromARunOnOneThread() {
    Region region = main.open("region", 1, RUNTIME);
    List<Task> halves = List.of(main.fork("half"), main.fork("half"));
    halves.forEach(half -> first.run(half, 100));
    main.close(region);

    assertWorkAndSpan(only(), 200, 100);
    assertThat(only().speedUpOn(2)).isCloseTo(2, within(0.001));
    assertThat(only().speedUpOn(8)).isCloseTo(2, within(0.001));
  }

  @Test
  void aFasterSiteSavesOnlyUntilAnotherChainIsLonger() {
    Region region = main.open("region", 2, RUNTIME);
    Task longer = main.fork("longer");
    Task shorter = main.fork("shorter");
    first.run(longer);
    second.run(shorter, 90);
    time.pass(10);
    first.complete();
    main.close(region);

    assertThat(tasksOf(only(), "longer").spanSavingNanos()).isEqualTo(10 * MILLIS);
    assertThat(only().gainIfTwiceAsFast(tasksOf(only(), "longer"), 2))
        .isCloseTo(0.1, within(0.001));
    assertThat(only().gainIfTwiceAsFast(tasksOf(only(), "shorter"), 2)).isZero();
    assertThat(tasksOf(only(), "longer").idleNanos()).isEqualTo(10 * MILLIS);
  }

  @Test
  void workAfterAJoinFollowsTheLongerSide() {
    Region region = main.open("region", 1, RUNTIME);
    first.run(main.fork("root"));
    time.pass(10);
    Task child = first.fork("child");
    time.pass(20);
    first.run(child, 70);
    first.read(child);
    time.pass(5);
    first.complete();
    main.close(region);

    assertWorkAndSpan(only(), 105, 10 + 70 + 5);
    assertThat(tasksOf(only(), "root").criticalNanos()).isEqualTo(15 * MILLIS);
    assertThat(tasksOf(only(), "root").criticalTasks()).isEqualTo(1);
  }

  @Test
  void anUndeferredTaskIsInSequenceWithItsCreator() {
    Region region = main.open("region", 2, RUNTIME);
    first.run(main.fork("root"));
    for (int i = 0; i < 3; i++) {
      first.invoke("step");
      time.pass(10);
      first.complete();
    }
    time.pass(1);
    first.complete();
    main.close(region);

    assertWorkAndSpan(only(), 31, 31);
    assertThat(tasksOf(only(), "step").criticalTasks()).isEqualTo(3);
  }

  @Test
  void theEndOfATaskgroupJoinsItsTasks() {
    Region region = main.open("region", 1, RUNTIME);
    first.run(main.fork("root"));
    first.taskgroup(BEGIN);
    List<Task> group = List.of(first.fork("member"), first.fork("member"));
    first.run(group.get(0), 30);
    first.run(group.get(1), 20);
    first.taskgroup(END);
    time.pass(7);
    first.complete();
    main.close(region);

    assertWorkAndSpan(only(), 57, 37);
  }

  @Test
  void waitsAreNoWorkButABlockedTaskIsBlamedForIdleness() {
    Region region = main.open("region", 2, RUNTIME);
    first.run(main.fork("root"));
    time.pass(10);
    first.await(WAIT_LOCK);
    time.pass(100);
    first.wake();
    first.await(WAIT_TASKWAIT);
    time.pass(1000);
    first.wake();
    first.complete();
    main.close(region);

    assertWorkAndSpan(only(), 10, 10);
    assertThat(only().blockedNanos()).isEqualTo(100 * MILLIS);
    assertThat(tasksOf(only(), "root").idleNanos()).isEqualTo(110 * MILLIS);
  }

  @Test
  void idlenessIsSharedAmongTheTasksThatRunMeanwhile() {
    Region region = main.open("region", 4, RUNTIME);
    first.run(main.fork("long"));
    second.run(main.fork("short"), 30);
    time.pass(10);
    first.complete();
    main.close(region);

    assertThat(tasksOf(only(), "short").idleNanos()).isEqualTo(30 * MILLIS);
    assertThat(tasksOf(only(), "long").idleNanos()).isEqualTo((30 + 3 * 10) * MILLIS);
    assertThat(only().idleNanos()).isEqualTo(90 * MILLIS);
  }

  @Test
  void aCallerThatWorksIsOneMoreThread() {
    Region region = main.open("stream", 1, PROGRAM);
    first.run(main.fork("half"));
    time.pass(40);
    main.await(WAIT_BARRIER_IMPLICIT_PARALLEL);
    time.pass(10);
    first.complete();
    main.wake();
    main.close(region);

    assertWorkAndSpan(only(), 90, 50);
    assertThat(only().threads()).isEqualTo(2);
    assertThat(only().efficiency()).isEqualTo(0.9);
    assertThat(tasksOf(only(), "stream").function()).isEqualTo(TaskSiteProfile.CALLER);
  }

  @Test
  void aTaskCountsEvenIfItsEndIsReportedAfterItsResultWasRead() {
    Region region = main.open("region", 2, RUNTIME);
    first.run(main.fork("root"));
    Task child = first.fork("child");
    second.run(child);
    first.await(WAIT_TASKWAIT);
    time.pass(30);
    first.wake();
    first.read(child);
    second.complete();
    time.pass(5);
    main.close(region);
    time.pass(1000);
    first.complete();

    assertWorkAndSpan(only(), 35, 35);
    assertThat(tasksOf(only(), "root").sizes().longest()).isEqualTo(5 * MILLIS);
  }

  @Test
  void onCompletionFollowsEveryTaskThatCounted() {
    Region region = main.open("region", 1, RUNTIME);
    Task left = main.fork("leaf");
    Task right = main.fork("leaf");
    first.run(left);
    time.pass(50);
    tool.completerCount(first, 7, false);
    first.complete();
    first.run(right);
    time.pass(10);
    tool.completerCount(first, 7, true);
    time.pass(20);
    first.complete();
    main.close(region);

    assertWorkAndSpan(only(), 80, 70);
  }

  @Test
  void aStageFollowsItsSource() {
    Region region = main.open("region", 1, RUNTIME);
    Task source = main.fork("stage");
    Task sink = main.fork("stage");
    first.run(source, 20);
    tool.taskDependence(first, source, sink);
    first.run(sink, 30);
    main.close(region);

    assertWorkAndSpan(only(), 50, 50);
    assertThat(tasksOf(only(), "stage").criticalTasks()).isEqualTo(2);
  }

  @Test
  void aNestedRegionAddsItsWorkAndItsSpan() {
    Region outer = main.open("outer", 2, RUNTIME);
    first.run(main.fork("root"));
    time.pass(10);
    Region inner = first.open("inner", 2, PROGRAM);
    second.run(first.fork("half"), 100);
    first.close(inner);
    time.pass(1);
    first.complete();
    main.close(outer);

    assertWorkAndSpan(profileOf("inner"), 200, 100);
    assertThat(profileOf("inner").efficiency()).isEqualTo(1);
    assertWorkAndSpan(profileOf("outer"), 211, 111);
    assertThat(profileOf("outer").idleNanos()).isEqualTo(11 * MILLIS);
    assertThat(tasksOf(profileOf("outer"), "inner").function())
        .isEqualTo(TaskSiteProfile.NESTED_REGION);
  }

  @Test
  void helpingWithOtherWorkIsNotTheRegionsWork() {
    Region mine = main.open("mine", 2, RUNTIME);
    Actor stranger = time.outsider("stranger");
    Region theirs = stranger.open("theirs", 2, RUNTIME);
    first.run(main.fork("root"));
    time.pass(10);
    first.run(stranger.submit("loose"), 100);
    first.run(stranger.fork("foreign"), 200);
    time.pass(400);
    first.leave();
    time.pass(1);
    first.discard(first.fork("cancelled"));
    first.discard(first.submit("cancelled"));
    time.pass(2);
    first.complete();
    main.close(mine);
    stranger.close(theirs);

    assertWorkAndSpan(profileOf("mine"), 13, 13);
    assertWorkAndSpan(profileOf("theirs"), 200, 200);
  }

  @Test
  void runsOfOneSiteAddUp() {
    for (int millis : List.of(1, 1, 1, 8, 64)) {
      Region region = main.open("region", 2, RUNTIME);
      first.run(main.fork("task"), millis);
      main.close(region);
      first.leave();
    }

    assertThat(only().runs()).isEqualTo(5);
    assertWorkAndSpan(only(), 75, 75);
    TaskSizes sizes = tasksOf(only(), "task").sizes();
    assertThat(List.of(sizes.shortest(), sizes.quantile(0.5), sizes.quantile(0.8), sizes.longest()))
        .containsExactly(MILLIS, MILLIS, 8 * MILLIS, 64 * MILLIS);
  }

  @Test
  void shortTasksGetTheirShareOfIdleness() {
    Region region = main.open("region", 2, RUNTIME);
    for (int i = 0; i < 30_000; i++) {
      first.run(main.fork(i % 2 == 0 ? "long" : "short"));
      time.passNanos((i % 2 == 0 ? 3 : 1) * (1 + i * 7_919L % 2_003));
      first.complete();
    }
    main.close(region);

    assertThat((double) tasksOf(only(), "long").idleNanos() / only().idleNanos())
        .isCloseTo(0.75, within(0.05));
  }

  @Test
  void sitesBeyondTheCapsAreAddedUpAsOther() {
    int regions = 2 * RegionSites.CAPACITY;
    for (int i = 0; i < regions; i++) {
      Region region = main.open("region" + i, 1, RUNTIME);
      for (int task = 0; task < 20; task++) {
        first.run(main.fork("task" + task), 1);
      }
      main.close(region);
      first.leave();
    }

    assertThat(tool.timings().regions()).hasSizeLessThanOrEqualTo(RegionSites.CAPACITY + 1);
    assertThat(tool.timings().regions().stream().mapToLong(RegionProfile::workNanos).sum())
        .isEqualTo(regions * 20L * MILLIS);
    assertThat(tool.timings().regions().get(0).taskSites()).hasSize(RegionTotals.MAX_TASK_SITES);
    assertThat(tool.timings().regions().get(0).taskSites().get(0).label()).isEqualTo("other tasks");
  }

  @Test
  void completersThatNeverCompleteAreCountedOnceTheTableIsFull() {
    Region region = main.open("region", 1, PROGRAM);
    for (int id = 1; id <= 2 * Completers.CAPACITY; id++) {
      tool.completerCount(main, id, false);
    }
    main.close(region);
    long dropped = tool.dropped().get("profile_dependences");
    assertThat(dropped).isGreaterThanOrEqualTo(Completers.CAPACITY);

    main.open("region", 1, PROGRAM);
    tool.completerCount(main, -1, false);
    assertThat(tool.dropped()).containsEntry("profile_dependences", dropped);
  }

  @Test
  void timeWithoutACoreIsNoWork() {
    Region region = main.open("region", 1, RUNTIME);
    first.run(main.fork("task"));
    time.pass(400);
    stalled += 300 * MILLIS;
    first.complete();
    main.close(region);
    assertWorkAndSpan(only(), 100, 100);
    assertThat(only().stalledNanos()).isEqualTo(300 * MILLIS);
    assertThat(only().efficiency()).isEqualTo(0.25);
  }

  @Test
  void tinyTasksSeldomReadTheCpuClock() {
    Region region = main.open("region", 1, RUNTIME);
    for (int i = 0; i < 10_000; i++) {
      first.run(main.fork("task"));
      time.passNanos(500);
      first.complete();
    }
    main.close(region);
    assertThat(only().workNanos()).isEqualTo(5 * MILLIS);
    assertThat(cpuReadings).isLessThan(300);
  }

  @Test
  void workUnderOneLockIsSerial() {
    WaitId audit = time.waitId("audit");
    Region region = main.open("region", 1, RUNTIME);
    for (int i = 0; i < 100; i++) {
      first.run(main.fork("task"));
      hold(audit, MutexImplementation.EXCLUSIVE, 4);
      hold(time.waitId("its own"), MutexImplementation.EXCLUSIVE, 0);
      hold(audit, MutexImplementation.SHARED, 1);
      first.complete();
    }
    main.close(region);
    assertWorkAndSpan(only(), 500, 400);
    assertThat(only().limit()).isEqualTo(RegionProfile.Limit.LOCK);
    assertThat(only().speedUpOn(16)).isCloseTo(1.25, within(0.001));
  }

  @Test
  void aGainIsAShareOfTheWholeRun() {
    RegionProfile region = sceneOnTwoWorkers().with(new Tally(), 6_000 * MILLIS);
    assertThat(region.gainIfTwiceAsFast(tasksOf(region, "tile"), 2))
        .isCloseTo(200 / 6_000.0, within(0.002));
  }

  @Test
  void theChunksOfAStreamSplitUnlessItsSourceOrOneElementIsInTheWay() {
    assertThat(new StreamSplit(400, 4, 1).splittableNanos(chunkOf(500), 2_000)).isEqualTo(495);
    assertThat(new StreamSplit(4, 4, 1).splittableNanos(chunkOf(500), 2_000)).isZero();
    assertThat(new StreamSplit(400, 4, 1).splittableNanos(chunkOf(1_900), 2_000)).isLessThan(750);
    assertThat(new StreamSplit(400, 4, 1).isUnsplit(chunkOf(1_900), 2_000)).isFalse();
    assertThat(new StreamSplit(400, 1, 1).isUnsplit(chunkOf(2_000), 2_000)).isTrue();
    assertThat(new StreamSplit(Long.MAX_VALUE, 2, 1).isUnsplit(chunkOf(2_000), 2_000)).isTrue();
    assertThat(new StreamSplit(Long.MAX_VALUE, 4, 1).splittableNanos(chunkOf(500), 2_000)).isZero();
  }

  @Test
  void onlyTasksThatAreAwaitedAtOnceAreCounted() {
    Region region = main.open("region", 2, RUNTIME);
    first.run(main.fork("root"));
    for (int i = 0; i < 5; i++) {
      Task beside = first.fork("beside");
      time.pass(10);
      first.run(beside, 10);
      first.read(beside);
      List<Task> pair = List.of(first.fork("pair"), first.fork("pair"));
      for (Task task : List.of(pair.get(1), pair.get(0))) {
        first.run(task, 10);
        first.read(task);
      }
      Task alone = first.fork("alone");
      first.run(alone, 7);
      first.read(alone);
    }
    first.complete();
    main.close(region);
    assertThat(tool.timings().promptWaits())
        .singleElement()
        .extracting("tasks", "nanos")
        .containsExactly(5L, 35 * MILLIS);
  }

  private void hold(WaitId lock, MutexImplementation how, long millis) {
    tool.mutexAcquire(first, MutexKind.NEST_LOCK, how, lock);
    tool.mutexAcquired(first, MutexKind.NEST_LOCK, lock);
    time.pass(millis);
    tool.mutexReleased(first, MutexKind.NEST_LOCK, lock);
  }

  private static Chain chunkOf(long nanos) {
    return Chain.EMPTY.then(0, nanos, 1, true, Trail.EMPTY);
  }

  private RegionProfile sceneOnTwoWorkers() {
    Region region = main.open("region", 2, RUNTIME);
    first.run(main.fork("scene"));
    time.pass(200);
    List<Task> tiles = IntStream.range(0, 16).mapToObj(i -> first.fork("tile")).toList();
    for (int i = 0; i < tiles.size(); i += 2) {
      first.run(tiles.get(i));
      second.run(tiles.get(i + 1), 50);
      first.complete();
    }
    tiles.forEach(first::read);
    first.complete();
    main.close(region);
    return only();
  }

  private RegionProfile only() {
    assertThat(tool.timings().regions()).hasSize(1);
    return tool.timings().regions().get(0);
  }

  private RegionProfile profileOf(String method) {
    return tool.timings().regions().stream()
        .filter(region -> region.site().equals(site(method).toString()))
        .findAny()
        .orElseThrow();
  }

  private static TaskSiteProfile tasksOf(RegionProfile region, String method) {
    return region.taskSites().stream()
        .filter(tasks -> tasks.site().equals(site(method).toString()))
        .findAny()
        .orElseThrow();
  }

  private static void assertWorkAndSpan(RegionProfile region, long workMillis, long spanMillis) {
    assertThat(region.workNanos()).as("work").isEqualTo(workMillis * MILLIS);
    assertThat(region.spanNanos()).as("span").isEqualTo(spanMillis * MILLIS);
  }
}
