package jompt.internal.model.tasks;

import static jompt.fixture.World.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import jompt.fixture.World;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.objects.TaskKind;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.TaskStatistics;
import org.junit.jupiter.api.Test;

class TaskCountingTest {
  @Test
  void aProfileWalksForAFloodOfSubmissionsOnlyWithinItsAllowance() {
    World profiled = new World(true);
    ThreadRecord actor = profiled.thread("actor");
    TaskState state = TaskState.of(actor);
    WalkBudget walks = profiled.model.walks;
    TaskKind first = profiled.model.taskKinds.of(actor, "a function");
    TaskKind second = profiled.model.taskKinds.of(actor, 2);
    for (int i = 0; i < 4_096; i++) {
      assertThat(state.submitterOf(i % 2 == 0 ? second : first, walks)).isNotNull();
    }

    assertThat(state.submitterOf(first, walks)).as("stands for the others").isNotNull();
    assertThat(state.submitterOf(second, walks)).as("would take a walk").isNull();
    walks.refill(MILLIS);
    assertThat(state.submitterOf(second, walks)).isNotNull();
  }

  private static final int TINY_NANOS = 200;

  private final World world = new World(false);
  private final Object executor = new Object();
  private final PoolRecord pool = world.pool(executor, 2);
  private final ThreadRecord worker = world.worker(pool);
  private final Object function = new Object();

  @Test
  void sparseTasksAreTimedExactly() {
    Object submission = submit();
    world.pass(7 * MILLIS);
    Object token = begin(submission);
    world.pass(3 * MILLIS);
    TaskRuns.end(worker, token, Outcome.FAILED);

    assertThat(tasks().queueTime().sumNanos()).isEqualTo(7 * MILLIS);
    assertThat(tasks().runTime().sumNanos()).isEqualTo(3 * MILLIS);
    assertThat(tasks().failed()).isEqualTo(1);
    assertThat(tasks().completed()).isZero();
  }

  @Test
  void denseTasksAreCountedExactlyThoughFewAreTimed() {
    int withoutScope = runTiny(2_000_000);

    assertThat(withoutScope).isGreaterThan(1_950_000);
    assertThat(tasks().completed()).isEqualTo(2_000_000);
    assertThat(tasks().runTime().count()).isEqualTo(2_000_000);
    assertThat(tasks().queueTime().count()).isEqualTo(2_000_000);
    assertThat(tasks().runTime().sumNanos())
        .isCloseTo(2_000_000L * TINY_NANOS, withinPercentage(3));
    assertThat(world.ompt.statistics().pools().stream().mapToLong(PoolStatistics::submitted).sum())
        .isEqualTo(2_000_000);
  }

  @Test
  void noLongTaskHidesAmongDenseOnes() {
    for (int round = 0; round < 50; round++) {
      runTiny(20_000 + round);
      Object token = begin(submit());
      world.pass(10 * MILLIS + 1);
      TaskRuns.end(worker, token, Outcome.COMPLETED);
    }

    int firstAboveFiveMillis = Histogram.BOUNDS_NANOS.indexOf(5 * MILLIS) + 1;
    List<Long> buckets = tasks().runTime().bucketCounts();
    assertThat(
            buckets.subList(firstAboveFiveMillis, buckets.size()).stream()
                .mapToLong(Long::longValue)
                .sum())
        .isEqualTo(50);
  }

  @Test
  void aTaskIsNotChargedWithThoseThatRunInsideIt() {
    Object outer = begin(submit());
    world.pass(2 * MILLIS);
    Object inner = begin(submit());
    world.pass(30 * MILLIS);
    TaskRuns.end(worker, inner, Outcome.COMPLETED);
    world.pass(MILLIS);
    TaskRuns.end(worker, outer, Outcome.COMPLETED);

    assertThat(tasks().runTime().sumNanos()).isEqualTo(33 * MILLIS);
  }

  @Test
  void aDelayIsNoQueueTime() {
    ExplicitTask task = (ExplicitTask) submit();
    Submissions.delay(worker, task, 100 * MILLIS);
    world.pass(103 * MILLIS);
    TaskRuns.end(worker, begin(task), Outcome.COMPLETED);

    assertThat(tasks().queueTime().sumNanos()).isEqualTo(3 * MILLIS);
  }

  @Test
  void tasksThatAlwaysHaveARecordLeaveTheOthersTheirSamples() {
    int samples = 0;
    for (int i = 0; i < 50_000; i++) {
      Submissions.record(worker, Submissions.count(worker, pool), function, false);
      world.pass(TINY_NANOS);
      samples += submit() instanceof ExplicitTask && i >= 10_000 ? 1 : 0;
    }

    assertThat(samples).as("in 8 ms, of about 160 turns").isBetween(40, 400);
  }

  @Test
  void aDiscardedTaskEndsOnceAndCannotRun() {
    ExplicitTask task = (ExplicitTask) submit();
    Submissions.discard(worker, task, Outcome.CANCELLED);
    Submissions.discard(worker, task, Outcome.REJECTED);

    assertThat(task.claim()).isFalse();
    assertThat(tasks().cancelled()).isEqualTo(1);
    assertThat(tasks().rejected()).isZero();
  }

  @Test
  void countsOutliveTheirThread() {
    runTiny(10);
    world.model.threads.end(worker);

    assertThat(tasks().completed()).isEqualTo(10);
    assertThat(tasks().completed()).as("when read again").isEqualTo(10);
  }

  /** Returns how many of them took the path that allocates nothing. */
  private int runTiny(int count) {
    int withoutScope = 0;
    for (int i = 0; i < count; i++) {
      Object token = begin(submit());
      withoutScope += worker.top.depth == 0 ? 1 : 0;
      world.pass(TINY_NANOS);
      TaskRuns.end(worker, token, Outcome.COMPLETED);
    }
    return withoutScope;
  }

  private Object submit() {
    Origin origin = Submissions.count(worker, pool);
    return TaskKeeping.of(worker.model).needsNoRecord(worker)
        ? origin
        : Submissions.record(worker, origin, function, false);
  }

  private Object begin(Object submission) {
    if (submission instanceof ExplicitTask task) {
      assertThat(task.claim()).isTrue();
      return TaskRuns.begin(worker, task);
    }
    return TaskRuns.begin(worker, (Origin) submission, pool, function);
  }

  private TaskStatistics tasks() {
    List<TaskStatistics> all = world.ompt.statistics().tasks();
    assertThat(all).hasSize(1);
    return all.get(0);
  }
}
