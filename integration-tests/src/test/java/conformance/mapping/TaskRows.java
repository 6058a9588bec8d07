package conformance.mapping;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import conformance.mapping.ForkJoinTasks.Action;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import jompt.it.order.LogEvent;
import org.junit.jupiter.api.Test;

/** Explicit tasks: their creation, their runs and their dependences. */
class TaskRows extends Stage {
  private static final String ONE_CREATION = "task_create T1 parent=root explicit none\n";
  private static final String ONE_RUN =
      """
      task_schedule root switch T1
      * work_parallel | T1 X- | root -E
      task_schedule T1 complete root
      """;

  /** The application's own function, in each form that pools take. */
  private final class Job implements Runnable, Callable<Boolean>, Supplier<Boolean> {
    @Override
    public void run() {
      probe();
    }

    @Override
    public Boolean call() {
      return get();
    }

    @Override
    public Boolean get() {
      probe();
      return true;
    }
  }

  private final Job job = new Job();
  private final AtomicReference<Object> result = new AtomicReference<>();

  @Test
  void execute() {
    ExecutorService pool = threadPool(1);
    assertOneTaskOfJob(() -> pool.execute(job));
  }

  @Test
  void submitARunnable() {
    ExecutorService pool = threadPool(1);
    assertOneTaskOfJob(() -> result.set(pool.submit((Runnable) job)));
  }

  @Test
  void submitACallable() {
    ExecutorService pool = threadPool(1);
    assertOneTaskOfJob(() -> result.set(pool.submit((Callable<Boolean>) job)));
  }

  @Test
  void submitToAForkJoinPool() {
    ExecutorService pool = forkJoinPool(1);
    assertOneTaskOfJob(() -> result.set(pool.submit((Callable<Boolean>) job)));
  }

  @Test
  void executeInAForkJoinPool() {
    ExecutorService pool = forkJoinPool(1);
    assertOneTaskOfJob(() -> pool.execute(job));
  }

  @Test
  void schedule() {
    ScheduledExecutorService pool = scheduledPool();
    assertOneTaskOfJob(() -> result.set(pool.schedule((Runnable) job, 5, MILLISECONDS)));
  }

  @Test
  void anAsyncStageInAThreadPool() {
    ExecutorService pool = threadPool(1);
    assertOneTaskOfJob(() -> result.set(CompletableFuture.supplyAsync(job, pool)));
  }

  @Test
  void anAsyncStageInAForkJoinPool() {
    ExecutorService pool = forkJoinPool(1);
    assertOneTaskOfJob(() -> result.set(CompletableFuture.runAsync(job, pool)));
  }

  private void assertOneTaskOfJob(Script submission) {
    Thread submitter = run(submission);
    await("the run", () -> events(worker(0), "task_schedule").size() == 2);
    endPools();

    assertThat(transcriptOf(submitter).replace("dependences T1\n", "")).isEqualTo(ONE_CREATION);
    assertThat(transcriptOf(worker(0))).isEqualTo(ONE_RUN);
    LogEvent creation = events(submitter, "task_create").get(0);
    assertThat(creation.text("function")).isEqualTo(Job.class.getName());
    assertThat(creation.text("site")).startsWith(TaskRows.class.getName() + ".lambda$");
    assertThat(creation.number("pool")).isEqualTo(events("pool_begin").get(0).number("pool"));
  }

  @Test
  void eachSubmissionHasItsOwnSite() {
    ExecutorService pool = threadPool(1);

    String first = siteBelow(2);
    String second = siteBelow(2);
    pool.execute(job);
    pool.execute(job);

    assertThat(events("task_create")).map(task -> task.text("site")).containsExactly(first, second);
  }

  @Test
  void eachRunOfAPeriodicTaskIsATask() {
    AtomicInteger runs = new AtomicInteger();
    Runnable failsAtTheSecondRun =
        () -> {
          if (runs.incrementAndGet() == 2) {
            throw new IllegalStateException();
          }
        };

    Future<?> future = scheduledPool().scheduleAtFixedRate(failsAtTheSecondRun, 0, 1, MILLISECONDS);
    await("the failure", future::isDone);
    endPools();

    assertThat(transcriptOf(worker(0), "task_failed"))
        .isEqualTo(
            """
            task_schedule root switch T1
            task_create T2 parent=T1 explicit none
            task_schedule T1 complete root
            task_schedule root switch T2
            task_failed T2 java.lang.IllegalStateException
            task_schedule T2 complete root
            """);
  }

  @Test
  void everyRunOfAPeriodicTaskHasTheSiteOfItsScheduling() {
    threadPool(1).execute(job);
    ScheduledExecutorService pool = scheduledPool();

    String site = siteBelow(1);
    Future<?> future = pool.scheduleAtFixedRate(job, 0, 20, MILLISECONDS);
    await("three runs", () -> events("task_create").size() >= 1 + 3);
    future.cancel(false);

    assertThat(events("task_create").stream().skip(1))
        .map(task -> task.text("site"))
        .containsOnly(site);
  }

  @Test
  void aTaskEndsWhenItsRunReturnsThoughItsFutureIsNotDone() {
    ForkJoinTask<Void> neverDone = new ForkJoinTasks.Unfinished(this::probe);
    ForkJoinPool pool = forkJoinPool(1);

    pool.execute(neverDone);
    await("an idle pool", () -> ompt.isIdle(pool));
    endPools();

    assertThat(neverDone.isDone()).isFalse();
    assertThat(transcriptOf(worker(0))).isEqualTo(ONE_RUN);
  }

  @Test
  void invokeOfASubtaskIsUndeferred() {
    forkJoinPool(1).submit(new Action(() -> new Action(this::probe).invoke())).join();
    endPools();

    assertThat(transcriptOf(worker(0)))
        .isEqualTo(
            """
            task_schedule root switch T1
            task_create T2 parent=T1 explicit,undeferred none
            task_schedule T1 switch T2
            * work_parallel | T2 X- | T1 XE | root -E
            task_schedule T2 complete T1
            task_schedule T1 complete root
            """);
  }

  @Test
  void invokeAllIsATaskgroupWhoseFirstTaskIsUndeferred() {
    Runnable both = () -> ForkJoinTask.invokeAll(new Action(this::probe), new Action(this::probe));

    forkJoinPool(1).submit(new Action(both)).join();
    endPools();

    assertThat(transcriptOf(worker(0)))
        .isEqualTo(
            """
            task_schedule root switch T1
            sync+ taskgroup none T1
            task_create T2 parent=T1 explicit none
            task_create T3 parent=T1 explicit,undeferred none
            task_schedule T1 switch T3
            * work_parallel | T3 X- | T1 XE | root -E
            task_schedule T3 complete T1
            task_schedule T1 switch T2
            * work_parallel | T2 X- | T1 XE | root -E
            task_schedule T2 complete T1
            sync- taskgroup none T1
            task_schedule T1 complete root
            """);
  }

  @Test
  void callerRunsPolicyRunsAnUndeferredTask() {
    ThreadPoolExecutor pool =
        managed(new ThreadPoolExecutor(1, 1, 0, SECONDS, new SynchronousQueue<>()));
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
    pool.execute(new Gate()::pass);

    Thread submitter = run(() -> pool.execute(job));

    assertThat(transcriptOf(submitter))
        .isEqualTo(
            """
            task_create T1 parent=root explicit none
            cancel T1 discarded_task,taskgroup
            task_schedule T1 cancel root
            task_create T2 parent=root explicit,undeferred none
            task_schedule root switch T2
            * work_parallel | T2 X- | root -E
            task_schedule T2 complete root
            """);
  }

  @Test
  void aFailureAndItsReadingAreReported() {
    ExecutorService pool = threadPool(1);
    Future<?> future = pool.submit(() -> Integer.parseInt("x"));
    endPools();

    Thread reader = run(() -> expect(ExecutionException.class, future::get));

    assertThat(transcriptOf(worker(0), "task_failed"))
        .isEqualTo(
            """
            task_schedule root switch T1
            task_failed T1 java.lang.NumberFormatException
            task_schedule T1 complete root
            """);
    assertThat(transcriptOf(reader, "result_read")).contains("result_read T1\n");
  }

  @Test
  void stageEdgesAreDependences() {
    ExecutorService pool = threadPool(1);
    Gate gate = new Gate();
    CompletableFuture<Void> first = CompletableFuture.runAsync(gate::pass, pool);
    CompletableFuture<Void> second = CompletableFuture.runAsync(() -> {}, pool);
    CompletableFuture<Void> both = first.runAfterBothAsync(second, job, pool);

    gate.open();
    both.join();
    endPools();

    long[] tasks = events("task_create").stream().mapToLong(task -> task.number("task")).toArray();
    assertThat(tasks).hasSize(3);
    assertThat(events("dependences"))
        .filteredOn(event -> event.number("task") == tasks[2])
        .singleElement()
        .satisfies(
            event -> {
              assertThat(event.list("in"))
                  .map(id -> ((Number) id).longValue())
                  .containsExactlyInAnyOrder(waitIdOf(first), waitIdOf(second));
              assertThat(event.number("out")).isEqualTo(waitIdOf(both));
            });
    assertThat(events("task_dependence"))
        .allMatch(edge -> edge.number("sink") == tasks[2])
        .map(edge -> edge.number("source"))
        .containsExactlyInAnyOrder(tasks[0], tasks[1]);
  }

  private long waitIdOf(Object object) {
    return ompt.waitIdOf(object).value();
  }

  private ScheduledExecutorService scheduledPool() {
    return managed(new ScheduledThreadPoolExecutor(1, this::newWorker));
  }
}
