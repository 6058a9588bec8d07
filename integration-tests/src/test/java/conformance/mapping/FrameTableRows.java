package conformance.mapping;

import static jompt.ompt.ThreadState.WAIT_BARRIER_EXPLICIT;
import static jompt.ompt.ThreadState.WAIT_TASKWAIT;
import static org.assertj.core.api.Assertions.assertThat;

import conformance.mapping.ForkJoinTasks.Action;
import conformance.mapping.ForkJoinTasks.Root;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import jompt.ompt.ParallelInfo;
import org.junit.jupiter.api.Test;

/**
 * The frame table, in a JVM whose common pool has a parallelism of 0, so that every region is
 * serialized. Its two rows that need a worker, the join barrier and a stolen task, are in {@link
 * RegionRows#poolInvokeIsARegionThatAWorkerJoins}.
 */
@SuppressWarnings("ReturnValueIgnored")
class FrameTableRows extends Stage {
  private final Phaser phaser = named("phaser", new Phaser(2));
  private final FutureTask<Boolean> future = named("future", new FutureTask<>(() -> true));

  @Test
  void threeNestedSerializedLevels() {
    Thread thread =
        start(
            () -> {
              LockSupport.parkNanos(1);
              level(3);
            });

    observe(thread, WAIT_BARRIER_EXPLICIT);
    assertThat(IntStream.range(0, 3).mapToObj(level -> ompt.getParallelInfo(thread, level).get()))
        .allMatch(team -> team.teamSize() == 1 && team.region().isSerialized())
        .map(ParallelInfo::region)
        .map(region -> region.id())
        .containsExactly(regionId(thread, 2), regionId(thread, 1), regionId(thread, 0));
    assertThat(ompt.getParallelInfo(thread, 3).orElseThrow().region()).isNull();
    phaser.arrive();
    observe(thread, WAIT_TASKWAIT);
    future.run();

    assertThat(transcriptOf(thread))
        .isEqualTo(
            """
            * work_serial | root --
            parallel_begin R1 root requested=1 program
            implicit_task+ R1 I1 size=1 index=0
            masked+ R1 I1
            * work_parallel | I1 X- | root -E
            parallel_begin R2 I1 requested=1 program
            implicit_task+ R2 I2 size=1 index=0
            masked+ R2 I2
            * work_parallel | I2 X- | I1 XE | root -E
            parallel_begin R3 I2 requested=1 program
            implicit_task+ R3 I3 size=1 index=0
            masked+ R3 I3
            * work_parallel | I3 X- | I2 XE | I1 XE | root -E
            sync+ barrier_explicit R3 I3 phaser
            * wait_barrier_explicit phaser | I3 XE | I2 XE | I1 XE | root -E
            sync- barrier_explicit R3 I3 phaser
            sync+ taskwait R3 I3 future
            * wait_taskwait future | I3 XE | I2 XE | I1 XE | root -E
            sync- taskwait R3 I3 future
            task_create T1 parent=I3 explicit R3
            sync+ taskwait R3 I3
            task_schedule I3 switch T1
            * work_parallel | T1 X- | I3 XE | I2 XE | I1 XE | root -E
            task_schedule T1 complete I3
            sync- taskwait R3 I3
            * work_parallel | I3 X- | I2 XE | I1 XE | root -E
            masked- R3 I3
            implicit_task- R3 I3
            parallel_end R3 I2
            * work_parallel | I2 X- | I1 XE | root -E
            masked- R2 I2
            implicit_task- R2 I2
            parallel_end R2 I1
            * work_parallel | I1 X- | root -E
            masked- R1 I1
            implicit_task- R1 I1
            parallel_end R1 root
            * work_serial | root --
            """);
  }

  private void level(int levelsBelow) throws Exception {
    probe();
    if (levelsBelow > 0) {
      new Root(task(() -> level(levelsBelow - 1))).invoke();
    } else {
      phaser.arriveAndAwaitAdvance();
      future.get();
      new Action(this::probe).fork().join();
    }
    probe();
  }

  private long regionId(Thread thread, int depth) {
    return events(thread, "parallel_begin").get(depth).number("parallel");
  }

  @Test
  void aStreamIsSerializedAndHasNoJoinBarrier() {
    Thread caller = run(() -> IntStream.range(0, 4).parallel().sum());

    assertThat(transcriptOf(caller))
        .startsWith("parallel_begin R1 root requested=1 program\n")
        .doesNotContain("barrier_implicit_parallel");
    assertThat(events("dispatch")).hasSize(4).allMatch(chunk -> chunk.thread() == caller.getId());
  }
}
