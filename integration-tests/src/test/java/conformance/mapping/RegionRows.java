package conformance.mapping;

import static jompt.ompt.ThreadState.IDLE;
import static jompt.ompt.ThreadState.WAIT_BARRIER_IMPLICIT_PARALLEL;
import static org.assertj.core.api.Assertions.assertThat;

import conformance.mapping.ForkJoinTasks.Action;
import conformance.mapping.ForkJoinTasks.Root;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import jompt.it.order.LogEvent;
import org.junit.jupiter.api.Test;

/** Parallel regions and their teams. */
class RegionRows extends Stage {
  @Test
  void poolInvokeIsARegionThatAWorkerJoins() {
    ForkJoinPool pool = forkJoinPool(2);
    Gate gate = new Gate();
    Action root =
        new Action(
            () -> {
              gate.pass();
              probe();
            });

    Thread caller = start(() -> pool.invoke(root));
    observe(caller, WAIT_BARRIER_IMPLICIT_PARALLEL);
    gate.open();
    ended(caller);
    awaitBlocked(worker(0), IDLE);
    endPools();

    assertThat(transcriptOf(caller))
        .isEqualTo(
            """
            parallel_begin R1 root requested=2 runtime
            implicit_task+ R1 I1 size=2 index=0
            task_create T1 parent=I1 explicit R1
            sync+ barrier_implicit_parallel R1 I1
            * wait_barrier_implicit_parallel @ | I1 -- | root -E
            sync- barrier_implicit_parallel R1 I1
            implicit_task- R1 I1
            parallel_end R1 root
            """);
    assertThat(transcriptOf(worker(0)))
        .isEqualTo(
            """
            implicit_task+ R1 I2 size=2 index=1
            sync+ barrier_implicit_parallel R1 I2
            task_schedule I2 switch T1
            * work_parallel | T1 X- | I2 -- | root -E
            task_schedule T1 complete I2
            sync- barrier_implicit_parallel none I2
            implicit_task- none I2
            """);
  }

  @Test
  void aRegionsSiteIsItsCall() {
    ForkJoinPool pool = forkJoinPool(2);

    String site = siteBelow(1);
    pool.invoke(new Action(() -> {}));

    assertThat(events("parallel_begin")).map(event -> event.text("site")).containsExactly(site);
    assertThat(events("parallel_end")).map(event -> event.text("site")).containsExactly(site);
  }

  @Test
  void invokeFromOutsideRunsTheRootInsideMasked() {
    Thread caller = run(() -> new Action(this::probe).invoke());

    assertThat(transcriptOf(caller))
        .isEqualTo(
            """
            parallel_begin R1 root requested=2 program
            implicit_task+ R1 I1 size=2 index=0
            masked+ R1 I1
            * work_parallel | I1 X- | root -E
            masked- R1 I1
            sync+ barrier_implicit_parallel R1 I1
            sync- barrier_implicit_parallel R1 I1
            implicit_task- R1 I1
            parallel_end R1 root
            """);
  }

  @Test
  void aRegionEndsWhenItsRootThrows() {
    Action failing =
        new Action(
            () -> {
              throw new IllegalStateException();
            });

    Thread caller = run(() -> expect(IllegalStateException.class, failing::invoke));

    assertThat(transcriptOf(caller))
        .contains("masked+ R1 I1\nmasked- R1 I1\n")
        .endsWith("implicit_task- R1 I1\nparallel_end R1 root\n");
  }

  @Test
  void anEntryPointInsideARegionIsANestedRegion() {
    Thread caller = run(() -> new Root(() -> new Root(this::probe).invoke()).invoke());

    assertThat(transcriptOf(caller))
        .isEqualTo(
            """
            parallel_begin R1 root requested=2 program
            implicit_task+ R1 I1 size=2 index=0
            masked+ R1 I1
            parallel_begin R2 I1 requested=2 program
            implicit_task+ R2 I2 size=2 index=0
            masked+ R2 I2
            * work_parallel | I2 X- | I1 XE | root -E
            masked- R2 I2
            sync+ barrier_implicit_parallel R2 I2
            sync- barrier_implicit_parallel R2 I2
            implicit_task- R2 I2
            parallel_end R2 I1
            masked- R1 I1
            sync+ barrier_implicit_parallel R1 I1
            sync- barrier_implicit_parallel R1 I1
            implicit_task- R1 I1
            parallel_end R1 root
            """);
  }

  @Test
  void aRegionOfAPoolsOnlyWorkerIsSerialized() {
    ForkJoinPool pool = forkJoinPool(1);

    pool.submit(new Action(() -> new Root(this::probe).invoke())).join();
    endPools();

    assertThat(transcriptOf(worker(0)))
        .isEqualTo(
            """
            task_schedule root switch T1
            parallel_begin R1 T1 requested=1 program
            implicit_task+ R1 I1 size=1 index=0
            masked+ R1 I1
            * work_parallel | I1 X- | T1 XE | root -E
            masked- R1 I1
            implicit_task- R1 I1
            parallel_end R1 T1
            task_schedule T1 complete root
            """);
  }

  @Test
  void aSpareThreadRunsASerializedRegionsTaskOutsideIt() {
    ForkJoinPool pool = managed(new ForkJoinPool(1));
    CompletableFuture<Thread> spare = new CompletableFuture<>();
    Action child =
        new Action(
            () -> {
              probe();
              spare.complete(Thread.currentThread());
            });
    Phaser blocker = new Phaser(1);
    Root forksAndBlocks =
        new Root(
            () -> {
              child.fork();
              blocker.awaitAdvance(0); // The pool makes up for a worker that blocks here.
            });

    pool.execute(new Action(forksAndBlocks::invoke));
    await("the spare thread", spare::isDone);
    blocker.arrive();
    pool.shutdown();

    assertThat(events("parallel_begin"))
        .map(begin -> begin.fields().get("serialized"))
        .containsExactly(true);
    assertThat(transcriptOf(spare.join()))
        .isEqualTo(
            """
            task_schedule root switch T1
            * work_parallel | T1 X- | root -E
            task_schedule T1 complete root
            """);
    await("the pool's end", pool::isTerminated);
  }

  @Test
  void aThreadThatHelpsFromInsideAWaitLeavesAfterThatTask() {
    ForkJoinPool pool = forkJoinPool(1);
    Action child = new Action(this::probe);
    Gate forked = new Gate();
    Action root =
        new Action(
            () -> {
              child.fork();
              forked.pass();
            });
    Thread caller = start(() -> pool.invoke(root));
    forked.awaitReached();

    Thread helper = start(() -> pool.awaitQuiescence(1, TimeUnit.MINUTES));
    await("the help", () -> events(helper, "task_schedule").size() == 2);
    await("the leaving", () -> events(helper, "implicit_task").size() == 3);
    forked.open();
    ended(caller);

    assertThat(transcriptOf(helper))
        .isEqualTo(
            """
            sync+ taskgroup none root
            implicit_task+ R1 I1 size=3 index=2
            sync+ barrier_implicit_parallel R1 I1
            task_schedule I1 switch T1
            * work_parallel | T1 X- | I1 -- | root -E
            task_schedule T1 complete I1
            sync- barrier_implicit_parallel R1 I1
            implicit_task- R1 I1
            sync- taskgroup none root
            """);
  }

  @Test
  void invokeAllIsARegionOfSections() {
    ExecutorService pool = threadPool(1);
    Gate gate = new Gate();
    List<Callable<Boolean>> sections = List.of(callable(gate::pass), callable(this::probe));

    Thread caller = start(() -> pool.invokeAll(sections));
    observe(caller, WAIT_BARRIER_IMPLICIT_PARALLEL);
    gate.open();
    ended(caller);
    endPools();

    assertThat(transcriptOf(caller))
        .isEqualTo(
            """
            parallel_begin R1 root requested=1 runtime
            implicit_task+ R1 I1 size=1 index=0
            work+ sections R1 I1
            task_create T1 parent=I1 explicit R1
            task_create T2 parent=I1 explicit R1
            work- sections R1 I1
            sync+ barrier_implicit_parallel R1 I1
            * wait_barrier_implicit_parallel @ | I1 -- | root -E
            sync- barrier_implicit_parallel R1 I1
            implicit_task- R1 I1
            parallel_end R1 root
            """);
    assertThat(transcriptOf(worker(0)))
        .startsWith(
            """
            implicit_task+ R1 I2 size=2 index=1
            sync+ barrier_implicit_parallel R1 I2
            task_schedule I2 switch T1
            work+ sections R1 T1
            dispatch section R1 T1
            work- sections R1 T1
            task_schedule T1 complete I2
            task_schedule I2 switch T2
            work+ sections R1 T2
            dispatch section R1 T2
            * work_parallel | T2 X- | I2 -- | root -E
            """)
        // The caller may end the region as soon as the last future is done.
        .containsPattern("work- sections (R1|none) T2\ntask_schedule T2 complete I2\n");
    assertThat(events(caller, "work").get(0).number("count")).isEqualTo(2);
  }

  @Test
  void invokeAnyEndsItsRegionWithoutWaitingForARunningMember() {
    ExecutorService pool = threadPool(2);
    Gate slow = new Gate();
    List<Callable<Boolean>> sections =
        List.of(callable(slow::pass), callable(() -> spinUntil(slow::isReached)));

    Thread caller = run(() -> pool.invokeAny(sections));
    String ofCaller = transcriptOf(caller);
    slow.open();
    endPools();

    assertThat(ofCaller)
        .startsWith("parallel_begin R1 root requested=2 runtime\n")
        .contains("cancel I1 activated,taskgroup\n")
        .endsWith("implicit_task- R1 I1\nparallel_end R1 root\n");
    assertThat(transcriptOf(worker(0)))
        .endsWith(
            """
            task_schedule T1 cancel I2
            sync- barrier_implicit_parallel none I2
            implicit_task- none I2
            """);
  }

  @Test
  void aWorkerLeavesForOtherWorkAndComesBackWithTheSameIndex() {
    ForkJoinPool pool = forkJoinPool(2);
    Gate betweenForks = new Gate();
    AtomicReference<Thread> thief = new AtomicReference<>();
    Script forkForAThief =
        () -> {
          ForkJoinTask<?> child = new Action(() -> thief.set(Thread.currentThread())).fork();
          spinUntil(child::isDone);
        };
    Action root =
        new Action(
            task(
                () -> {
                  forkForAThief.run();
                  betweenForks.pass();
                  forkForAThief.run();
                }));

    Thread caller = start(() -> pool.invoke(root));
    betweenForks.awaitReached();
    observe(thief.get(), WAIT_BARRIER_IMPLICIT_PARALLEL);
    ForkJoinTask<?> other = pool.submit(new Action(this::probe));
    await("the other work", other::isDone);
    betweenForks.open();
    ended(caller);
    endPools();

    assertThat(transcriptOf(thief.get()))
        .isEqualTo(
            """
            implicit_task+ R1 I1 size=3 index=2
            sync+ barrier_implicit_parallel R1 I1
            task_schedule I1 switch T1
            task_schedule T1 complete I1
            * wait_barrier_implicit_parallel @ | I1 -- | root -E
            sync- barrier_implicit_parallel R1 I1
            implicit_task- R1 I1
            task_schedule root switch T2
            * work_parallel | T2 X- | root -E
            task_schedule T2 complete root
            implicit_task+ R1 I2 size=3 index=2
            sync+ barrier_implicit_parallel R1 I2
            task_schedule I2 switch T3
            task_schedule T3 complete I2
            sync- barrier_implicit_parallel none I2
            implicit_task- none I2
            """);
  }

  @Test
  void aParkedMemberReadsAsIdleFromTheRegionsEnd() {
    ForkJoinPool pool = forkJoinPool(1);
    Gate stay = new Gate();
    ForkJoinTask<Void> root = new ForkJoinTasks.Unfinished(stay::pass);
    stay.open();
    Thread caller = start(() -> pool.invoke(root));
    stay.awaitReached();
    awaitBlocked(worker(0), WAIT_BARRIER_IMPLICIT_PARALLEL);

    root.quietlyComplete();
    ended(caller);

    assertThat(ompt.getState(worker(0)).state()).isEqualTo(IDLE);
    assertThat(events(worker(0), "implicit_task")).as("no end so far").allMatch(LogEvent::isBegin);
  }

  @Test
  void aTaskForAnotherPoolIsNotTheRegions() {
    ExecutorService other = threadPool(1);

    Thread caller = run(() -> new Root(() -> other.execute(this::probe)).invoke());
    endPools();

    assertThat(transcriptOf(caller)).contains("task_create T1 parent=I1 explicit none\n");
    assertThat(transcriptOf(worker(0)))
        .isEqualTo(
            """
            task_schedule root switch T1
            * work_parallel | T1 X- | root -E
            task_schedule T1 complete root
            """);
  }

  @Test
  void aTaskThatOutlivesItsRegionRunsOutsideIt() {
    ForkJoinPool pool = forkJoinPool(1);
    Gate regionOver = new Gate();
    Action straggler = new Action(this::probe);
    Action root =
        new Action(
            () -> {
              straggler.fork();
              regionOver.pass();
            });

    Thread caller = start(() -> pool.invoke(root));
    regionOver.awaitReached();
    root.quietlyComplete();
    ended(caller);
    regionOver.open();
    await("the straggler", straggler::isDone);
    endPools();

    assertThat(transcriptOf(worker(0)))
        .endsWith(
            """
            task_create T2 parent=T1 explicit R1
            task_schedule T1 complete I1
            sync- barrier_implicit_parallel none I1
            implicit_task- none I1
            task_schedule root switch T2
            * work_parallel | T2 X- | root -E
            task_schedule T2 complete root
            """);
  }
}
