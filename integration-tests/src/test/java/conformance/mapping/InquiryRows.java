package conformance.mapping;

import static jompt.ompt.ThreadState.UNDEFINED;
import static jompt.ompt.ThreadState.WAIT_BARRIER_IMPLICIT_PARALLEL;
import static jompt.ompt.ThreadState.WAIT_LATCH;
import static jompt.ompt.ThreadState.WAIT_LOCK;
import static org.assertj.core.api.Assertions.assertThat;

import conformance.mapping.ForkJoinTasks.Action;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.locks.ReentrantLock;
import jompt.it.order.LogEvent;
import jompt.ompt.OmptThread;
import jompt.ompt.ParallelInfo;
import jompt.ompt.Region;
import jompt.ompt.Site;
import jompt.ompt.TaskFlag;
import jompt.ompt.TaskInfo;
import jompt.ompt.ThreadState;
import org.junit.jupiter.api.Test;

/** The inquiry functions. */
@SuppressWarnings("LockNotBeforeTry")
class InquiryRows extends Stage {
  private final CountDownLatch latch = new CountDownLatch(1);

  @Test
  void aStolenTasksLevelsLeadToTheRegionsCaller() {
    Thread caller = startRegionWithAStolenTask();
    Thread thief = worker(1);
    LogEvent begin = events(caller, "parallel_begin").get(0);

    TaskInfo stolen = ompt.getTaskInfo(thief, 0).orElseThrow();
    TaskInfo ofThief = ompt.getTaskInfo(thief, 1).orElseThrow();
    TaskInfo ofCaller = ompt.getTaskInfo(thief, 2).orElseThrow();
    assertThat(stolen.task().flags()).containsExactly(TaskFlag.EXPLICIT);
    assertThat(stolen.task().creatorId())
        .isEqualTo(ompt.getTaskInfo(worker(0), 0).orElseThrow().task().id());
    assertThat(ofThief.task().flags()).containsExactly(TaskFlag.IMPLICIT);
    assertThat(ofThief.threadNum()).isEqualTo(2);
    assertThat(ofThief.region().id()).isEqualTo(begin.number("parallel"));
    assertThat(ofCaller.task().id()).isEqualTo(begin.number("task"));
    assertThat(ofCaller.region()).isNull();
    assertThat(ompt.getTaskInfo(thief, 3)).isEmpty();
    assertThat(ompt.getTaskInfo(thief, -1)).isEmpty();

    ParallelInfo team = ompt.getParallelInfo(thief, 0).orElseThrow();
    assertThat(team.region().id()).isEqualTo(begin.number("parallel"));
    assertThat(team.region().kind()).isEqualTo(Region.Kind.FORK_JOIN);
    assertThat(team.teamSize()).isEqualTo(3);
    assertThat(ompt.getParallelInfo(thief, 1).orElseThrow().region()).isNull();
    assertThat(ompt.getParallelInfo(thief, 2)).isEmpty();
    latch.countDown();
    ended(caller);
  }

  @Test
  void theLogicalStackGoesFromAStolenTaskToTheRegionsCaller() {
    Thread caller = startRegionWithAStolenTask();

    assertThat(ompt.logicalStack(worker(1)))
        .allMatch(frame -> frame.className().startsWith("conformance."))
        .map(Site::methodName)
        .startsWith("inStolenTask")
        .containsSubsequence("compute", "openRegion");
    latch.countDown();
    ended(caller);
  }

  private Thread startRegionWithAStolenTask() {
    ForkJoinPool pool = forkJoinPool(2);
    Thread caller = start(() -> openRegion(pool));
    awaitBlocked(caller, WAIT_BARRIER_IMPLICIT_PARALLEL);
    await("a thief", () -> workers.stream().anyMatch(worker -> ompt.isWaitingOn(worker, latch)));
    workers.sort(Comparator.comparing(worker -> ompt.isWaitingOn(worker, latch)));
    return caller;
  }

  private void openRegion(ForkJoinPool pool) {
    pool.invoke(
        new Action(
            () -> {
              ForkJoinTask<?> child = new Action(task(this::inStolenTask)).fork();
              spinUntil(child::isDone);
            }));
  }

  private void inStolenTask() throws InterruptedException {
    latch.await();
  }

  @Test
  void theSnapshotAndTheStateNameWhatAThreadWaitsFor() {
    ReentrantLock lock = new ReentrantLock();
    lock.lock();
    Thread waiter =
        start(
            () -> {
              lock.lock();
              lock.unlock();
            });

    await("the waiter", () -> ompt.isWaitingOn(waiter, lock));

    OmptThread data = ompt.getThreadData(waiter).orElseThrow();
    assertThat(data.javaThread()).isSameAs(waiter);
    assertThat(ompt.isWaitingOn(waiter, new ReentrantLock())).isFalse();
    assertThat(ompt.snapshot())
        .filteredOn(entry -> entry.thread().id() == waiter.getId())
        .singleElement()
        .satisfies(
            entry -> {
              assertThat(entry.state()).isEqualTo(WAIT_LOCK);
              assertThat(entry.waitId().value()).isEqualTo(ompt.waitIdOf(lock).value());
            });
    lock.unlock();
    ended(waiter);
    assertThat(ompt.getState(waiter).state()).isEqualTo(UNDEFINED);
    assertThat(ompt.snapshot()).noneMatch(entry -> entry.thread().id() == waiter.getId());
  }

  @Test
  void anUnwatchedThreadHasNoStateAndNoEvents() {
    Thread hidden = start(body -> ompt.newUnwatchedThread("hidden", body), latch::await);
    Thread watched = start(latch::await);
    awaitBlocked(watched, WAIT_LATCH);
    await("the hidden thread", () -> hidden.getState() == Thread.State.WAITING);

    assertThat(ompt.getState(hidden).state()).isEqualTo(UNDEFINED);
    assertThat(ompt.getThreadData(hidden)).isEmpty();
    assertThat(ompt.getTaskInfo(hidden, 0)).isEmpty();
    latch.countDown();
    assertThat(transcriptOf(hidden, "thread", "wait")).isEmpty();
    ended(watched);
  }

  @Test
  void idsAreNeverSharedOrReused() {
    Object kept = new Object();
    long keptId = ompt.waitIdOf(kept).value();
    Set<Long> ids = new HashSet<>(Set.of(0L, keptId));

    assertThat(ids.add(ompt.getTaskInfo(0).orElseThrow().task().id())).isTrue();
    for (int i = 0; i < 2000; i++) {
      assertThat(ids.add(ompt.getUniqueId())).isTrue();
      assertThat(ids.add(ompt.waitIdOf(new Object()).value())).isTrue();
      if (i == 1000) {
        System.gc();
      }
    }
    assertThat(ompt.waitIdOf(kept).value()).isEqualTo(keptId);
  }

  @Test
  void everyStateIsEnumeratedAndJavasOwnStartAt0x200() {
    assertThat(ompt.enumerateStates())
        .containsExactlyInAnyOrder(ThreadState.values())
        .filteredOn(state -> state.value() >= 0x200)
        .map(ThreadState::omptName)
        .containsExactlyInAnyOrder(
            "wait_condition", "wait_latch", "wait_semaphore", "wait_sleep", "wait_park", "wait_io");
  }
}
