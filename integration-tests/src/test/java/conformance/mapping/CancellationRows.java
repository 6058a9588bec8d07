package conformance.mapping;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import conformance.mapping.ForkJoinTasks.Action;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

/** Cancellation, and every way for a task never to run. */
class CancellationRows extends Stage {
  private static final String DISCARD =
      """
      cancel T1 discarded_task,taskgroup
      task_schedule T1 cancel root
      """;
  private static final String REQUEST = "cancel root activated,taskgroup\n";

  private final Gate gate = new Gate();

  @Test
  void aCancelledTaskOfAThreadPoolIsDiscardedOnce() {
    assertCancelDiscardsOnce(busy(threadPool(1)));
  }

  @Test
  void aCancelledTaskOfAForkJoinPoolIsDiscardedOnce() {
    assertCancelDiscardsOnce(busy(forkJoinPool(1)));
  }

  private void assertCancelDiscardsOnce(ExecutorService pool) {
    Future<?> queued = pool.submit(() -> {});

    Thread canceller = run(() -> queued.cancel(false));
    gate.open();
    endPools();

    assertThat(transcriptOf(canceller)).isEqualTo(REQUEST + DISCARD);
    assertThat(transcriptOf(worker(0))).doesNotContain("T1");
  }

  @Test
  void aTaskCancelledWhileItRunsEndsAsCancelled() {
    Future<?> running = threadPool(1).submit(gate::pass);
    gate.awaitReached();

    Thread canceller = run(() -> running.cancel(true));
    gate.open();
    endPools();

    assertThat(transcriptOf(canceller)).isEqualTo(REQUEST);
    assertThat(transcriptOf(worker(0)))
        .isEqualTo("task_schedule root switch T1\ntask_schedule T1 cancel root\n");
  }

  @Test
  void shutdownNowDiscardsTheQueueOfAThreadPool() {
    ExecutorService pool = busy(threadPool(1));
    pool.execute(() -> {});

    assertThat(transcriptOf(run(pool::shutdownNow))).isEqualTo(REQUEST + DISCARD);
  }

  @Test
  void shutdownNowDiscardsTheQueueOfAForkJoinPool() {
    ExecutorService pool = busy(forkJoinPool(1));
    pool.execute(() -> {});

    assertThat(transcriptOf(run(pool::shutdownNow))).isEqualTo(REQUEST + DISCARD);
  }

  @Test
  void shutdownDiscardsAPeriodicTask() {
    ScheduledThreadPoolExecutor pool = managed(new ScheduledThreadPoolExecutor(1));
    Future<?> periodic = pool.scheduleAtFixedRate(() -> {}, 1, 1, HOURS);

    assertThat(transcriptOf(run(pool::shutdown))).containsOnlyOnce(DISCARD);
    assertThat(periodic.isCancelled()).isTrue();
  }

  @Test
  void aTaskThatAThreadPoolRejectsIsDiscarded() {
    assertRejectionDiscards(threadPool(1));
  }

  @Test
  void aTaskThatAForkJoinPoolRejectsIsDiscarded() {
    assertRejectionDiscards(forkJoinPool(1));
  }

  private void assertRejectionDiscards(ExecutorService pool) {
    pool.shutdown();

    Thread submitter =
        run(() -> expect(RejectedExecutionException.class, () -> pool.execute(() -> {})));

    assertThat(transcriptOf(submitter))
        .isEqualTo("task_create T1 parent=root explicit none\n" + DISCARD);
  }

  @Test
  void aRemovedTaskIsDiscarded() {
    ThreadPoolExecutor pool = busy(threadPool(1));
    Runnable queued = () -> {};
    pool.execute(queued);

    assertThat(transcriptOf(run(() -> pool.remove(queued)))).isEqualTo(DISCARD);
  }

  @Test
  void aTaskThatIsClearedFromTheQueueIsDiscardedOnceCollected() {
    ThreadPoolExecutor pool = busy(threadPool(1));
    Thread submitter = run(() -> pool.execute(new Gate()::pass));
    long task = events(submitter, "task_create").get(0).number("task");

    pool.getQueue().clear();

    await(
        "the discard",
        () -> {
          System.gc();
          return events("cancel").stream()
              .anyMatch(
                  cancel -> cancel.number("task") == task && cancel.hasFlag("discarded_task"));
        });
  }

  @Test
  void anUnforkedTaskIsDiscarded() {
    forkJoinPool(1).submit(new Action(() -> new Action(() -> {}).fork().tryUnfork())).join();
    endPools();

    assertThat(transcriptOf(worker(0)))
        .isEqualTo(
            """
            task_schedule root switch T1
            task_create T2 parent=T1 explicit none
            cancel T2 discarded_task,taskgroup
            task_schedule T2 cancel T1
            task_schedule T1 complete root
            """);
  }

  private <P extends ExecutorService> P busy(P pool) {
    pool.execute(gate::pass);
    gate.awaitReached();
    return pool;
  }
}
