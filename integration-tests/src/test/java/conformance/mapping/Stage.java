package conformance.mapping;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import jompt.it.order.LogEvent;
import jompt.ompt.Ompt;
import jompt.ompt.ThreadState;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;

/**
 * The base of tests that run in a JVM with the agent and {@code events}.
 *
 * <p>A test runs the code under test on threads of its own, and compares what each of them logged
 * with a {@link Transcript}. The test's own thread only directs and observes, because Awaitility
 * and AssertJ cause events too.
 */
abstract class Stage {
  /** Code that a thread runs. */
  interface Script {
    void run() throws Exception;
  }

  final Ompt ompt = Ompt.get();

  /** The threads of this test's pools, in the order in which they were made. */
  final List<Thread> workers = new CopyOnWriteArrayList<>();

  private final LogExcerpt log = new LogExcerpt();
  private final Transcript transcript = new Transcript();
  private final List<Thread> actors = new CopyOnWriteArrayList<>();
  private final List<ExecutorService> pools = new ArrayList<>();
  private final List<Throwable> failures = new CopyOnWriteArrayList<>();
  private volatile boolean over;

  @AfterEach
  void clearStage() {
    over = true;
    actors.forEach(Thread::interrupt);
    pools.forEach(ExecutorService::shutdownNow);
    actors.forEach(this::ended);
    workers.forEach(this::ended);
    await("the common pool's last task", () -> ompt.isIdle(ForkJoinPool.commonPool()));
    assertThat(failures).isEmpty();
  }

  /** Gives an object's wait id a name in transcripts. Mutexes without one are left out. */
  <T> T named(String name, T object) {
    transcript.name(ompt.waitIdOf(object).value(), name);
    return object;
  }

  Thread start(Script script) {
    return start(Thread::new, script);
  }

  Thread start(ThreadFactory factory, Script script) {
    Thread actor = factory.newThread(task(script));
    actor.setDaemon(true);
    actors.add(actor);
    actor.start();
    return actor;
  }

  /** Runs a script on a new thread, to its end. */
  Thread run(Script script) {
    return ended(start(script));
  }

  /** Wraps a script so that what it throws fails the test. */
  Runnable task(Script script) {
    return () -> {
      try {
        script.run();
      } catch (Exception | AssertionError e) {
        failures.add(e);
      }
    };
  }

  Callable<Boolean> callable(Script script) {
    return () -> {
      task(script).run();
      return true;
    };
  }

  /** Runs a script that must throw. */
  static void expect(Class<? extends Exception> type, Script script) {
    try {
      script.run();
    } catch (Exception e) {
      if (type.isInstance(e)) {
        return;
      }
      throw new AssertionError("expected " + type, e);
    }
    throw new AssertionError("expected " + type);
  }

  ForkJoinPool forkJoinPool(int parallelism) {
    ForkJoinPool.ForkJoinWorkerThreadFactory factory =
        pool -> {
          ForkJoinWorkerThread worker = new ForkJoinWorkerThread(pool) {};
          workers.add(worker);
          return worker;
        };
    return managed(
        new ForkJoinPool(
            parallelism, factory, null, false, 0, parallelism, 1, pool -> true, 1, TimeUnit.HOURS));
  }

  ThreadPoolExecutor threadPool(int size) {
    return managed(
        new ThreadPoolExecutor(
            size, size, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), this::newWorker));
  }

  Thread newWorker(Runnable body) {
    Thread worker = new Thread(body);
    worker.setDaemon(true);
    workers.add(worker);
    return worker;
  }

  <P extends ExecutorService> P managed(P pool) {
    pools.add(pool);
    return pool;
  }

  Thread worker(int index) {
    await("worker " + index, () -> workers.size() > index);
    return workers.get(index);
  }

  /** Shuts the pools down, so that their workers' transcripts are complete. */
  void endPools() {
    pools.forEach(ExecutorService::shutdown);
    workers.forEach(this::ended);
  }

  Thread ended(Thread thread) {
    await("the end of " + thread, () -> !thread.isAlive());
    return thread;
  }

  /** For the test's own thread. */
  void await(String what, Callable<Boolean> condition) {
    Awaitility.await(what)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollInterval(ofMillis(2))
        .atMost(ofSeconds(15))
        .failFast(() -> assertThat(failures).isEmpty())
        .until(condition);
  }

  /** For the threads under test: a wait that causes no event and changes no state. */
  @SuppressWarnings("ThreadPriorityCheck")
  void spinUntil(BooleanSupplier condition) {
    while (!condition.getAsBoolean() && !over) {
      Thread.yield();
    }
  }

  /** Holds threads under test, unseen by the agent, until the test lets them go on. */
  final class Gate {
    private volatile boolean reached;
    private volatile boolean open;

    void pass() {
      reached = true;
      spinUntil(() -> open);
    }

    boolean isReached() {
      return reached;
    }

    void awaitReached() {
      await("a thread at the gate", this::isReached);
    }

    void open() {
      open = true;
    }
  }

  /** Puts the calling thread's state and frames in its transcript. */
  void probe() {
    Probe.log(Thread.currentThread());
  }

  /** Waits until a thread is blocked in a state. */
  void awaitBlocked(Thread thread, ThreadState state) {
    await(
        thread + " in " + state,
        () -> ompt.getState(thread).state() == state && thread.getState() != Thread.State.RUNNABLE);
  }

  /** Waits until a thread is blocked in a state, and puts that and its frames in its transcript. */
  void observe(Thread thread, ThreadState state) {
    awaitBlocked(thread, state);
    Probe.log(thread);
  }

  /** Returns every thread's events since this test began. */
  List<LogEvent> events(String name) {
    return log.read().stream().filter(event -> event.is(name)).toList();
  }

  List<LogEvent> events(Thread thread, String name) {
    return events(name).stream().filter(event -> event.thread() == thread.getId()).toList();
  }

  /**
   * Returns the transcript of a thread, once that has ended.
   *
   * @param alsoShown events that transcripts leave out unless they are asked for
   */
  String transcriptOf(Thread thread, String... alsoShown) {
    ended(thread);
    return transcript.of(thread.getId(), log.read(), List.of(alsoShown));
  }

  /** Returns the site of the line that is {@code offset} lines below the caller's. */
  static String siteBelow(int offset) {
    StackTraceElement caller = new Throwable().getStackTrace()[1];
    return "%s.%s(%s:%d)"
        .formatted(
            caller.getClassName(),
            caller.getMethodName(),
            caller.getFileName(),
            caller.getLineNumber() + offset);
  }
}
