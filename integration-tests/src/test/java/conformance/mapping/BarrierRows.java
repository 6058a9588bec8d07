package conformance.mapping;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static jompt.ompt.ThreadState.WAIT_BARRIER_EXPLICIT;
import static org.assertj.core.api.Assertions.assertThat;

import conformance.mapping.ForkJoinTasks.Root;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** {@code CyclicBarrier} and {@code Phaser}. */
class BarrierRows extends Stage {
  private static final String ONE_WAIT_OF_MEMBER_0 =
      """
      parallel_begin R1 root requested=2 program
      implicit_task+ R1 I1 size=2 index=0
      sync+ barrier_explicit R1 I1 barrier
      sync- barrier_explicit R1 I1 barrier
      implicit_task- R1 I1
      parallel_end R1 root
      """;

  @Test
  void thePartiesOfACyclicBarrierAreATeam() {
    CyclicBarrier barrier = named("barrier", new CyclicBarrier(2));
    assertTeamOfTwo(barrier::await, barrier::await);
  }

  @Test
  void thePartiesOfAPhaserAreATeam() {
    Phaser phaser = named("barrier", new Phaser(2));
    assertTeamOfTwo(phaser::arriveAndAwaitAdvance, phaser::arriveAndAwaitAdvance);
  }

  @Test
  void aTieredPhaserCountsAsItsRoot() {
    Phaser root = named("barrier", new Phaser());
    Phaser left = new Phaser(root, 1);
    Phaser right = new Phaser(root, 1);
    assertTeamOfTwo(left::arriveAndAwaitAdvance, right::arriveAndAwaitAdvance);
  }

  private void assertTeamOfTwo(Script firstWait, Script secondWait) {
    Gate stay = new Gate();
    Thread first =
        start(
            () -> {
              firstWait.run();
              probe();
              stay.pass();
            });
    observe(first, WAIT_BARRIER_EXPLICIT);
    Thread second = run(secondWait);
    stay.open();

    assertThat(transcriptOf(first))
        .isEqualTo(
            """
            parallel_begin R1 root requested=2 program
            implicit_task+ R1 I1 size=2 index=0
            sync+ barrier_explicit R1 I1 barrier
            * wait_barrier_explicit barrier | I1 XE | root -E
            sync- barrier_explicit R1 I1 barrier
            * work_parallel | I1 X- | root -E
            implicit_task- R1 I1
            parallel_end R1 root
            """);
    assertThat(transcriptOf(second))
        .isEqualTo(
            """
            implicit_task+ R1 I2 size=2 index=1
            sync+ barrier_explicit R1 I2 barrier
            sync- barrier_explicit R1 I2 barrier
            implicit_task- R1 I2
            """);
    assertThat(events(first, "wait"))
        .map(wait -> wait.text("state"))
        .containsExactly("wait_barrier_explicit", "wait_barrier_explicit");
  }

  @Test
  void aTeamGrowsWhenMoreThreadsThanPartiesTakeTurns() {
    CyclicBarrier barrier = named("barrier", new CyclicBarrier(1));
    Gate stay = new Gate();
    start(
        () -> {
          barrier.await();
          stay.pass();
        });
    stay.awaitReached();

    assertThat(transcriptOf(run(barrier::await))).startsWith("implicit_task+ R1 I1 size=2 index=1");
  }

  @Test
  void aMembersWaitAtAnotherBarrierBindsToItsTeam() {
    CyclicBarrier barrier = named("barrier", new CyclicBarrier(1));
    Phaser other = named("other", new Phaser(1));

    Thread member =
        run(
            () -> {
              barrier.await();
              other.arriveAndAwaitAdvance();
            });

    assertThat(transcriptOf(member))
        .containsOnlyOnce("parallel_begin")
        .contains("sync+ barrier_explicit R1 I1 other\n");
  }

  @Test
  void aMemberLeavesWhenItsEnclosingTaskEnds() {
    CyclicBarrier barrier = named("barrier", new CyclicBarrier(1));
    ExecutorService pool = threadPool(1);

    pool.execute(task(barrier::await));
    endPools();

    assertThat(transcriptOf(worker(0)))
        .isEqualTo(
            """
            task_schedule root switch T1
            parallel_begin R1 T1 requested=1 program
            implicit_task+ R1 I1 size=1 index=0
            sync+ barrier_explicit R1 I1 barrier
            sync- barrier_explicit R1 I1 barrier
            implicit_task- R1 I1
            parallel_end R1 T1
            task_schedule T1 complete root
            """);
  }

  @Test
  void aMembersFailureIsItsEnclosingTasks() {
    CyclicBarrier barrier = new CyclicBarrier(1);

    Future<?> failing = threadPool(1).submit(() -> Math.floorDiv(1, barrier.await()));
    await("the failure", failing::isDone);
    endPools();

    assertThat(transcriptOf(worker(0), "task_failed"))
        .contains("task_failed T1 java.lang.ArithmeticException\n");
  }

  @Test
  void whenMember0DeregistersTheRestFormANewTeam() {
    Phaser phaser = named("barrier", new Phaser(2));
    Gate firstHasLeft = new Gate();
    Thread first =
        start(
            () -> {
              phaser.arriveAndAwaitAdvance();
              spinUntil(firstHasLeft::isReached);
              phaser.arriveAndDeregister();
              probe();
            });
    awaitBlocked(first, WAIT_BARRIER_EXPLICIT);
    Thread second =
        start(
            () -> {
              phaser.arriveAndAwaitAdvance();
              firstHasLeft.pass();
              phaser.arriveAndAwaitAdvance();
            });
    ended(first);
    firstHasLeft.open();

    assertThat(transcriptOf(first)).isEqualTo(ONE_WAIT_OF_MEMBER_0 + "* work_serial | root --\n");
    assertThat(transcriptOf(second))
        .isEqualTo(
            """
            implicit_task+ R1 I2 size=2 index=1
            sync+ barrier_explicit R1 I2 barrier
            sync- barrier_explicit R1 I2 barrier
            implicit_task- none I2
            parallel_begin R2 root requested=1 program
            implicit_task+ R2 I3 size=1 index=0
            sync+ barrier_explicit R2 I3 barrier
            sync- barrier_explicit R2 I3 barrier
            implicit_task- R2 I3
            parallel_end R2 root
            """);
  }

  @Test
  void aMemberOfAForkJoinRegionWaitsInItsCurrentTask() {
    Phaser phaser = named("barrier", new Phaser(2));
    Thread member = start(() -> new Root(phaser::arriveAndAwaitAdvance).invoke());

    observe(member, WAIT_BARRIER_EXPLICIT);
    phaser.arrive();

    assertThat(transcriptOf(member))
        .contains(
            """
            masked+ R1 I1
            sync+ barrier_explicit R1 I1 barrier
            * wait_barrier_explicit barrier | I1 XE | root -E
            sync- barrier_explicit R1 I1 barrier
            masked- R1 I1
            """);
  }

  @Test
  void aThreadThatOnlyAwaitsAnAdvanceJoinsNoTeam() {
    Phaser phaser = named("barrier", new Phaser(1));
    Thread onlooker = start(() -> phaser.awaitAdvanceInterruptibly(0));

    observe(onlooker, WAIT_BARRIER_EXPLICIT);
    phaser.arrive();

    assertThat(transcriptOf(onlooker))
        .isEqualTo(
            """
            sync+ barrier_explicit none root barrier
            * wait_barrier_explicit barrier | root -E
            sync- barrier_explicit none root barrier
            """);
  }

  @Test
  void aWaitEndsOnTimeOut() {
    CyclicBarrier barrier = named("barrier", new CyclicBarrier(2));

    Thread party = run(() -> expect(TimeoutException.class, () -> barrier.await(1, MILLISECONDS)));

    assertThat(transcriptOf(party)).isEqualTo(ONE_WAIT_OF_MEMBER_0);
  }

  @Test
  void aWaitEndsOnInterrupt() {
    CyclicBarrier barrier = named("barrier", new CyclicBarrier(2));
    Thread party = start(() -> expect(InterruptedException.class, barrier::await));

    awaitBlocked(party, WAIT_BARRIER_EXPLICIT);
    party.interrupt();

    assertThat(transcriptOf(party)).isEqualTo(ONE_WAIT_OF_MEMBER_0);
  }

  @Test
  void aWaitEndsOnBreakage() {
    CyclicBarrier barrier = named("barrier", new CyclicBarrier(2));
    Thread party = start(() -> expect(BrokenBarrierException.class, barrier::await));

    awaitBlocked(party, WAIT_BARRIER_EXPLICIT);
    barrier.reset();

    assertThat(transcriptOf(party)).isEqualTo(ONE_WAIT_OF_MEMBER_0);
  }

  @Test
  void aWaitEndsOnTermination() {
    Phaser phaser = named("barrier", new Phaser(2));
    Thread party = start(phaser::arriveAndAwaitAdvance);

    awaitBlocked(party, WAIT_BARRIER_EXPLICIT);
    phaser.forceTermination();

    assertThat(transcriptOf(party)).isEqualTo(ONE_WAIT_OF_MEMBER_0);
  }

  @Test
  void theBarrierActionIsASingle() {
    assertSingle(named("barrier", new CyclicBarrier(2, this::probe))::await);
  }

  @Test
  void onAdvanceIsASingle() {
    assertSingle(probingPhaser(2)::arriveAndAwaitAdvance);
  }

  private void assertSingle(Script wait) {
    Gate stay = new Gate();
    Thread first =
        start(
            () -> {
              wait.run();
              stay.pass();
            });
    awaitBlocked(first, WAIT_BARRIER_EXPLICIT);
    Thread last = run(wait);
    stay.open();

    assertThat(transcriptOf(last))
        .contains(
            """
            sync+ barrier_explicit R1 I1 barrier
            work+ single_executor R1 I1
            * work_parallel | I1 XE | root -E
            work- single_executor R1 I1
            sync- barrier_explicit R1 I1 barrier
            """);
    assertThat(transcriptOf(first))
        .contains("work+ single_other R1 I2\nwork- single_other R1 I2\n");
  }

  @Test
  void arrivalsAndRegistrationsAreReportedAndOnAdvanceRunsInsideArrive() {
    Phaser phaser = probingPhaser(0);

    Thread party =
        run(
            () -> {
              phaser.bulkRegister(2);
              phaser.arriveAndDeregister();
              phaser.arrive();
              phaser.register();
              phaser.arrive();
            });

    assertThat(transcriptOf(party, "barrier_arrive", "barrier_register"))
        .isEqualTo(
            """
            barrier_register barrier parties=2
            barrier_arrive barrier phase=0 deregisters=true
            barrier_arrive barrier phase=0 deregisters=false
            work+ single_executor none root
            * work_parallel | root --
            work- single_executor none root
            barrier_register barrier parties=1
            barrier_arrive barrier phase=1 deregisters=false
            """);
  }

  private Phaser probingPhaser(int parties) {
    Phaser phaser =
        new Phaser(parties) {
          @Override
          protected boolean onAdvance(int phase, int registeredParties) {
            probe();
            return false;
          }
        };
    return named("barrier", phaser);
  }
}
