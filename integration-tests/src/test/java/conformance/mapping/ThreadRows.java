package conformance.mapping;

import static jompt.ompt.ThreadState.IDLE;
import static jompt.ompt.ThreadState.WAIT_LATCH;
import static jompt.ompt.ThreadState.WAIT_LOCK;
import static jompt.ompt.ThreadState.WAIT_SLEEP;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import jompt.it.order.LogEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** Threads, and pools as leagues. */
@SuppressWarnings("LockNotBeforeTry")
class ThreadRows extends Stage {
  @Test
  void aThreadBeginsAtItsFirstConstructWithARootTask() {
    CountDownLatch latch = named("latch", new CountDownLatch(1));
    Thread thread = start(body -> new Thread(body, "reader"), latch::await);

    observe(thread, WAIT_LATCH);
    assertThat(ompt.getParallelInfo(thread, 0).orElseThrow().region()).isNull();
    assertThat(ompt.getParallelInfo(thread, 1)).isEmpty();
    latch.countDown();

    assertThat(transcriptOf(thread, "thread"))
        .isEqualTo(
            """
            thread_begin initial
            implicit_task+ none root size=1 index=0
            * wait_latch latch | root -E
            implicit_task- none root
            thread_end
            """);
    assertThat(events(thread, "thread_begin").get(0).text("name")).isEqualTo("reader");
  }

  @Test
  void aThreadThatMeetsNoConstructHasNoEvents() {
    Script nothing = () -> {};
    run(nothing); // Loads classes, which takes locks.

    assertThat(transcriptOf(run(nothing), "thread")).isEmpty();
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void aVirtualThreadIsOneThreadAcrossItsMounts() throws Exception {
    ReentrantLock lock = named("lock", new ReentrantLock());
    lock.lock();
    Thread thread =
        start(
            NewerJdk.virtualThreads(),
            () -> {
              expect(InterruptedException.class, () -> Thread.sleep(60_000));
              lock.lock();
              lock.unlock();
            });

    observe(thread, WAIT_SLEEP);
    thread.interrupt();
    observe(thread, WAIT_LOCK);
    assertThat(ompt.getThreadData(thread).orElseThrow().isVirtual()).isTrue();
    lock.unlock();

    assertThat(transcriptOf(thread, "thread"))
        .isEqualTo(
            """
            thread_begin initial
            implicit_task+ none root size=1 index=0
            * wait_sleep @ | root -E
            mutex_acquire nest_lock lock
            * wait_lock lock | root -E
            mutex_acquired nest_lock lock
            mutex_released lock
            implicit_task- none root
            thread_end
            """);
    assertThat(events("pool_begin")).as("the JDK's scheduler and timer").isEmpty();
    assertThat(events("task_create")).as("their tasks").isEmpty();
  }

  @Test
  void aThreadPoolIsALeague() {
    assertLeagueOfTwo(threadPool(2));
  }

  @Test
  void aForkJoinPoolIsALeague() {
    assertLeagueOfTwo(forkJoinPool(2));
  }

  private void assertLeagueOfTwo(ExecutorService pool) {
    Gate first = new Gate();
    Gate second = new Gate();
    pool.execute(first::pass);
    first.awaitReached();
    pool.execute(second::pass);
    second.awaitReached();
    assertThat(ompt.isIdle(pool)).isFalse();
    first.open();
    second.open();
    await("an idle pool", () -> ompt.isIdle(pool));
    workers.forEach(worker -> awaitBlocked(worker, IDLE));
    assertThat(ompt.getParallelInfo(worker(1), 0).orElseThrow().teamSize()).isEqualTo(2);
    endPools();

    for (int index = 0; index < 2; index++) {
      assertThat(transcriptOf(worker(index), "thread"))
          .isEqualTo(
              """
              thread_begin worker
              implicit_task+ none root size=2 index=%d
              task_schedule root switch T%d
              task_schedule T%<d complete root
              implicit_task- none root
              thread_end
              """
                  .formatted(index, index + 1));
      assertThat(transcriptOf(worker(index), "wait")).contains("wait+ idle\nwait- idle\n");
    }
    long id = events(worker(0), "thread_begin").get(0).number("pool");
    assertThat(events(Thread.currentThread(), "pool_begin"))
        .map(event -> event.number("pool"))
        .containsOnlyOnce(id);
    await("pool_end", () -> events("pool_end").stream().anyMatch(end -> end.number("pool") == id));
  }

  @Test
  void theCommonPoolIsNamedCommon() {
    Runnable body =
        () ->
            assertThat(ompt.getParallelInfo(0).orElseThrow().region().pool().name())
                .isEqualTo("common");

    new ForkJoinTasks.Root(body).invoke();
  }

  @Test
  void aPoolIsNamedByWhereItWasCreated() {
    String site = siteBelow(1);
    managed(Executors.newCachedThreadPool());

    assertThat(events("pool_begin")).map(event -> event.text("name")).containsExactly(site);
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void aThreadPerTaskExecutorRunsEachTaskOnAWorkerOfItsOwn() throws Exception {
    ExecutorService pool = managed(NewerJdk.virtualThreadPerTask());
    Runnable body =
        () -> {
          workers.add(Thread.currentThread());
          probe();
        };

    Thread submitter = run(() -> pool.execute(body));

    assertThat(transcriptOf(submitter)).isEqualTo("task_create T1 parent=root explicit none\n");
    assertThat(transcriptOf(worker(0)))
        .isEqualTo(
            """
            task_schedule root switch T1
            * work_parallel | T1 X- | root -E
            task_schedule T1 complete root
            """);
    List<LogEvent> begins = events(worker(0), "thread_begin");
    assertThat(begins).map(begin -> begin.text("type")).containsExactly("worker");
  }
}
