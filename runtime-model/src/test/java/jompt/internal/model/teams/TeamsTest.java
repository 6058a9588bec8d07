package jompt.internal.model.teams;

import static jompt.fixture.World.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import jompt.fixture.World;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.ExplicitTask;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.Submissions;
import jompt.internal.model.tasks.TaskRuns;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.ompt.Endpoint;
import jompt.ompt.Invoker;
import jompt.ompt.OmptThread;
import jompt.ompt.Region;
import jompt.ompt.Task;
import jompt.ompt.TaskFlag;
import jompt.ompt.ThreadState;
import jompt.ompt.Tool;
import org.junit.jupiter.api.Test;

class TeamsTest {
  private final List<String> events = new ArrayList<>();
  private final World world =
      new World(
          true,
          new Tool() {
            @Override
            public void implicitTask(
                OmptThread thread,
                Endpoint endpoint,
                Region region,
                Task task,
                int size,
                int index) {
              if (task.flags().contains(TaskFlag.IMPLICIT)) {
                events.add(endpoint.omptName() + " " + index + (region == null ? " late" : ""));
              }
            }

            @Override
            public void parallelEnd(OmptThread thread, Task encountering, Region region) {
              events.add("parallel_end");
            }
          });
  private final Object executor = new Object();
  private final PoolRecord pool = world.pool(executor, 2);
  private final ThreadRecord caller = world.thread("main");
  private final ThreadRecord worker = world.worker(pool);
  private final Object root = new Object();
  private final Scope region =
      Teams.openForkJoin(caller, Region.Kind.FORK_JOIN, Invoker.PROGRAM, pool, root);

  @Test
  void aStolenTaskSeesTheRegionsCallerBeneathIt() {
    Teams.beginRoot(caller, root, false);
    run(submit(caller));

    assertThat(levels(caller)).containsExactly("implicit X-", "initial -E");
    assertThat(levels(worker)).containsExactly("explicit X-", "implicit --", "initial -E");
    assertThat(world.ompt.getTaskInfo(worker.thread, 2).orElseThrow().task()).isSameAs(region.task);
  }

  @Test
  void aWorkerThatComesBackHasTheSameIndex() {
    ExplicitTask unrelated = submit(world.thread("other"));
    for (ExplicitTask task : List.of(submit(caller), submit(caller), unrelated, submit(caller))) {
      TaskRuns.end(worker, run(task), Outcome.COMPLETED);
    }

    assertThat(events).containsExactly("begin 0", "begin 1", "end 1", "begin 1");
  }

  @Test
  void aWorkerIsIdleFromTheRegionsEndThoughItHasNotWoken() {
    TaskRuns.end(worker, run(submit(caller)), Outcome.COMPLETED);
    world.pass(10 * MILLIS);
    region.close();
    world.pass(90 * MILLIS);

    assertThat(world.ompt.getState(worker.thread).state()).isEqualTo(ThreadState.IDLE);
    Waits.idle(worker, true);
    assertThat(world.nanosIn(pool.name(), ThreadState.WAIT_BARRIER_IMPLICIT_PARALLEL))
        .isEqualTo(10 * MILLIS);
    assertThat(world.nanosIn(pool.name(), ThreadState.IDLE)).isEqualTo(90 * MILLIS);
    assertThat(events).containsExactly("begin 0", "begin 1", "end 0", "parallel_end", "end 1 late");
  }

  @Test
  void aTaskThatOutlivesItsRegionRunsOutsideIt() {
    ExplicitTask task = submit(caller);
    region.close();
    run(task);

    assertThat(levels(worker)).containsExactly("explicit X-", "initial -E");
    assertThat(events).containsExactly("begin 0", "end 0", "parallel_end");
  }

  private ExplicitTask submit(ThreadRecord creator) {
    return Submissions.record(creator, Submissions.count(creator, pool), root, false);
  }

  private Object run(ExplicitTask task) {
    assertThat(task.claim()).isTrue();
    return TaskRuns.begin(worker, task);
  }

  private List<String> levels(ThreadRecord thread) {
    return IntStream.range(0, 8)
        .mapToObj(level -> world.ompt.getTaskInfo(thread.thread, level))
        .flatMap(Optional::stream)
        .map(
            info ->
                info.task().flags().iterator().next().omptName()
                    + (info.exitFrameSet() ? " X" : " -")
                    + (info.enterFrameSet() ? "E" : "-"))
        .toList();
  }
}
