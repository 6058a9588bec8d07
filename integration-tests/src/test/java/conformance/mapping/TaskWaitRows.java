package conformance.mapping;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static jompt.ompt.ThreadState.WAIT_TASKGROUP;
import static jompt.ompt.ThreadState.WAIT_TASKWAIT;
import static org.assertj.core.api.Assertions.assertThat;

import conformance.mapping.ForkJoinTasks.Action;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import jompt.ompt.ThreadState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** Waits for one task, and for a group of them. */
class TaskWaitRows extends Stage {
  private final Gate gate = new Gate();

  @Test
  void joinOfAForkJoinTask() {
    ForkJoinTask<?> task = named("it", forkJoinPool(1).submit(gate::pass));
    gate.awaitReached();
    assertWait(WAIT_TASKWAIT, task::join);
  }

  @Test
  void getOfAFutureTask() {
    Future<?> future = named("it", threadPool(1).submit(gate::pass));
    assertWait(WAIT_TASKWAIT, future::get);
  }

  @Test
  void joinOfACompletableFuture() {
    CompletableFuture<?> stage = named("it", CompletableFuture.runAsync(gate::pass, threadPool(1)));
    assertWait(WAIT_TASKWAIT, stage::join);
  }

  @Test
  void timedGetOfACompletableFuture() {
    CompletableFuture<?> stage = named("it", CompletableFuture.runAsync(gate::pass, threadPool(1)));
    assertWait(WAIT_TASKWAIT, () -> stage.get(1, MINUTES));
  }

  @Test
  void joinOfAThread() {
    Thread thread = named("it", start(gate::pass));
    assertWait(WAIT_TASKWAIT, thread::join);
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void joinOfAVirtualThread() throws Exception {
    Thread thread = named("it", start(NewerJdk.virtualThreads(), gate::pass));
    assertWait(WAIT_TASKWAIT, thread::join);
  }

  @Test
  void awaitTerminationOfAThreadPool() {
    ExecutorService pool = busy(threadPool(1));
    pool.shutdown();
    assertWait(WAIT_TASKGROUP, () -> pool.awaitTermination(1, MINUTES));
  }

  @Test
  void awaitTerminationOfAForkJoinPool() {
    ExecutorService pool = busy(forkJoinPool(1));
    pool.shutdown();
    assertWait(WAIT_TASKGROUP, () -> pool.awaitTermination(1, MINUTES));
  }

  @Test
  void awaitQuiescence() {
    ForkJoinPool pool = busy(forkJoinPool(1));
    assertWait(WAIT_TASKGROUP, () -> pool.awaitQuiescence(1, MINUTES));
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void closeOfAThreadPool() {
    assertWait(WAIT_TASKGROUP, ((AutoCloseable) busy(threadPool(1)))::close);
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void closeOfAForkJoinPool() {
    assertWait(WAIT_TASKGROUP, ((AutoCloseable) busy(forkJoinPool(1)))::close);
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void closeOfAThreadPerTaskExecutor() throws Exception {
    assertWait(WAIT_TASKGROUP, ((AutoCloseable) busy(NewerJdk.virtualThreadPerTask()))::close);
  }

  private <P extends ExecutorService> P busy(P pool) {
    pool.execute(gate::pass);
    gate.awaitReached();
    return named("it", pool);
  }

  private void assertWait(ThreadState state, Script wait) {
    Thread waiter = start(wait);
    observe(waiter, state);
    gate.open();

    assertThat(transcriptOf(waiter))
        .isEqualTo(
            """
            sync+ %s none root it
            * wait_%<s it | root -E
            sync- %<s none root it
            """
                .formatted(state.omptName().replace("wait_", "")));
    assertThat(events(waiter, "wait"))
        .map(event -> event.text("state"))
        .containsOnly(state.omptName());
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void joinOfAStructuredTaskScope() {
    Thread owner = start(() -> NewerJdk.forkAndJoinInScope(callable(gate::pass)));
    observe(owner, WAIT_TASKGROUP);
    gate.open();

    assertThat(transcriptOf(owner))
        .startsWith(
            """
            task_create T1 parent=root explicit none
            sync+ taskgroup none root
            * wait_taskgroup @ | root -E
            sync- taskgroup none root
            """);
    long subtask = events(owner, "task_create").get(0).number("task");
    await(
        "the subtask's end",
        () -> events("task_schedule").stream().anyMatch(end -> end.number("prior") == subtask));
  }

  @Test
  void helpQuiesceIsATaskgroupThatRunsTasks() {
    Action parent =
        new Action(
            () -> {
              new Action(this::probe).fork();
              ForkJoinTask.helpQuiesce();
            });

    forkJoinPool(1).submit(parent).join();
    endPools();

    assertThat(transcriptOf(worker(0)))
        .contains(
            """
            sync+ taskgroup none T1
            task_schedule T1 switch T2
            * work_parallel | T2 X- | T1 XE | root -E
            task_schedule T2 complete T1
            sync- taskgroup none T1
            """);
  }

  @Test
  void aTaskwaitEndsOnTimeOutAndOnInterrupt() {
    FutureTask<Boolean> never = named("it", new FutureTask<>(() -> true));
    Gate timedOut = new Gate();
    timedOut.open();
    Thread waiter =
        start(
            () -> {
              expect(TimeoutException.class, () -> never.get(1, MILLISECONDS));
              timedOut.pass();
              expect(InterruptedException.class, never::get);
              probe();
            });
    timedOut.awaitReached();
    awaitBlocked(waiter, WAIT_TASKWAIT);
    waiter.interrupt();

    assertThat(transcriptOf(waiter))
        .isEqualTo(
            """
            sync+ taskwait none root it
            sync- taskwait none root it
            sync+ taskwait none root it
            sync- taskwait none root it
            * work_serial | root --
            """);
  }

  @Test
  void aTaskRunWhileHelpingNestsInTheTaskwaitWhoseStateThenReturns() {
    ForkJoinTask<Void> child = named("child", new ForkJoinTasks.Unfinished(this::probe));
    Action parent = new Action(() -> child.fork().join());

    forkJoinPool(1).execute(parent);
    observe(worker(0), WAIT_TASKWAIT);
    child.quietlyComplete();
    await("the parent", parent::isDone);
    endPools();

    assertThat(transcriptOf(worker(0)))
        .isEqualTo(
            """
            task_schedule root switch T1
            task_create T2 parent=T1 explicit none
            sync+ taskwait none T1 child
            task_schedule T1 switch T2
            * work_parallel | T2 X- | T1 XE | root -E
            task_schedule T2 complete T1
            * wait_taskwait child | T1 XE | root -E
            sync- taskwait none T1 child
            task_schedule T1 complete root
            """);
  }
}
