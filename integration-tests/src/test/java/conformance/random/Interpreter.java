package conformance.random;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.stream.Stream;

/**
 * Runs one random program. Every program ends, because each wait that could be part of a cycle has
 * a time-out.
 */
@SuppressWarnings({"FutureReturnValueIgnored", "WaitNotInLoop", "ReturnValueIgnored"})
final class Interpreter {
  /** Often too short for what is awaited, so that both outcomes occur. */
  private static final long PATIENCE_MILLIS = 5;

  private static final List<RejectedExecutionHandler> REJECTION_POLICIES =
      List.of(
          new ThreadPoolExecutor.AbortPolicy(),
          new ThreadPoolExecutor.CallerRunsPolicy(),
          new ThreadPoolExecutor.DiscardPolicy(),
          new ThreadPoolExecutor.DiscardOldestPolicy());

  private static final List<Class<? extends Exception>> EXPECTED =
      List.of(
          Planned.class,
          InterruptedException.class,
          TimeoutException.class,
          BrokenBarrierException.class,
          CancellationException.class,
          RejectedExecutionException.class);

  private final Leftovers leftovers;
  private final CyclicBarrier sharedBarrier = new CyclicBarrier(2);
  private final Phaser sharedPhaser = new Phaser();
  private final ReentrantReadWriteLock readWrite = new ReentrantReadWriteLock();
  private final StampedLock stamped = new StampedLock();
  private final List<Lock> locks =
      List.of(
          new ReentrantLock(),
          new ReentrantLock(true),
          readWrite.writeLock(),
          readWrite.readLock(),
          stamped.asWriteLock(),
          stamped.asReadLock());

  private static final class Planned extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private interface Body {
    void run() throws Exception;
  }

  Interpreter(Leftovers leftovers) {
    this.leftovers = leftovers;
  }

  /** Returns whether a program can throw this without the agent too. */
  static boolean isExpected(Throwable thrown) {
    boolean wraps = thrown instanceof CompletionException || thrown instanceof ExecutionException;
    return EXPECTED.stream().anyMatch(type -> type.isInstance(thrown))
        || ((wraps || thrown.getClass() == RuntimeException.class)
            && (thrown.getCause() == null || isExpected(thrown.getCause())));
  }

  void run(Step step) {
    unchecked(() -> dispatch(step.kind(), step.choice(), bodiesOf(step))).run();
  }

  private List<Runnable> bodiesOf(Step step) {
    return step.inside().stream().<Runnable>map(inner -> () -> run(inner)).toList();
  }

  private void dispatch(Step.Kind kind, int choice, List<Runnable> bodies) throws Exception {
    switch (kind) {
      case THROW -> throw new Planned();
      case INTERRUPT_SELF -> Thread.currentThread().interrupt();
      case TIMED_WAIT -> timedWait(choice);
      case SHARED_BARRIER -> sharedBarrier(choice);
      case SHARED_PHASER -> sharedPhaser(choice);
      case CATCH -> bodies.forEach(Interpreter::runAndCatch);
      case LOCK -> lock(choice, bodies);
      case MONITOR -> monitor(choice, bodies);
      case FORK -> fork(choice, bodies);
      case INVOKE -> invoke(choice, bodies);
      case STREAM -> stream(choice, bodies);
      case SECTIONS -> sections(choice, bodies);
      case SUBMIT -> submit(choice, bodies);
      case SCHEDULE -> schedule(choice, bodies);
      case STAGES -> stages(choice, bodies);
      case THREADS -> threads(choice, bodies);
      case BARRIER_TEAM -> barrierTeam(choice, bodies);
      case PHASER_TEAM -> phaserTeam(choice, bodies);
    }
  }

  private static void timedWait(int choice) throws InterruptedException {
    switch (choice % 4) {
      case 0 -> Thread.sleep(1);
      case 1 -> LockSupport.parkNanos(1000);
      case 2 -> new CountDownLatch(1).await(1, MILLISECONDS);
      default -> new Semaphore(0).tryAcquire(1, MILLISECONDS);
    }
  }

  private void sharedBarrier(int choice) throws Exception {
    if (choice % 3 == 0) {
      sharedBarrier.reset();
    }
    sharedBarrier.await(1, MILLISECONDS);
  }

  private void sharedPhaser(int choice) throws Exception {
    Phaser phaser = choice % 2 == 0 ? sharedPhaser : new Phaser();
    int phase = phaser.register();
    if (phaser != sharedPhaser) {
      phaser.arriveAndAwaitAdvance();
    }
    phaser.arriveAndDeregister();
    phaser.awaitAdvanceInterruptibly(phase, 1, MILLISECONDS);
  }

  private void lock(int choice, List<Runnable> bodies) throws InterruptedException {
    Lock lock = locks.get(choice % locks.size());
    if (lock.tryLock(1, MILLISECONDS)) {
      try {
        bodies.forEach(Runnable::run);
        if (choice < 3) {
          lock.newCondition().await(1, MILLISECONDS);
        }
      } finally {
        lock.unlock();
      }
    }
  }

  private static void monitor(int choice, List<Runnable> bodies) throws InterruptedException {
    ConcurrentHashMap<Runnable, Object> own = new ConcurrentHashMap<>();
    synchronized (own) {
      synchronized (own) {
        for (Runnable body : bodies) {
          own.computeIfAbsent(
              body,
              key -> {
                key.run();
                return key;
              });
        }
        if (choice % 2 == 0) {
          own.wait(1);
        }
      }
    }
  }

  private static void fork(int choice, List<Runnable> bodies) throws Exception {
    List<ForkJoinTask<?>> tasks = forkJoinTasks(bodies);
    tasks.forEach(ForkJoinTask::fork);
    ForkJoinTask<?> last = tasks.get(tasks.size() - 1);
    switch (choice % 5) {
      case 0 -> tasks.forEach(ForkJoinTask::join);
      case 1 -> last.get(PATIENCE_MILLIS, MILLISECONDS);
      case 2 -> last.cancel(true);
      case 3 -> last.tryUnfork();
      default -> {} // They outlive their creator.
    }
  }

  private void invoke(int choice, List<Runnable> bodies) {
    List<ForkJoinTask<?>> tasks = forkJoinTasks(bodies);
    if (choice % 4 == 0) {
      ForkJoinTask.invokeAll(tasks);
    } else if (choice % 4 == 1) {
      tasks.forEach(ForkJoinTask::invoke);
    } else {
      ForkJoinPool pool = leftovers.add(new ForkJoinPool(1 + choice % 2));
      try {
        tasks.forEach(pool::invoke);
      } finally {
        pool.shutdown();
      }
    }
  }

  private static void stream(int choice, List<Runnable> bodies) {
    Stream<Runnable> stream = bodies.parallelStream();
    switch (choice % 3) {
      case 0 -> stream.forEach(Runnable::run);
      case 1 -> stream.forEachOrdered(Runnable::run);
      default -> stream.peek(Runnable::run).anyMatch(body -> true);
    }
  }

  private void sections(int choice, List<Runnable> bodies) throws Exception {
    List<Callable<Object>> sections = bodies.stream().map(Executors::callable).toList();
    ExecutorService pool = newPool(choice / 2);
    try {
      if (choice % 2 == 0) {
        pool.invokeAll(sections, PATIENCE_MILLIS, MILLISECONDS);
      } else {
        pool.invokeAny(sections, PATIENCE_MILLIS, MILLISECONDS);
      }
    } finally {
      pool.shutdown();
    }
  }

  private void submit(int choice, List<Runnable> bodies) throws Exception {
    ExecutorService pool = newPool(choice);
    try {
      List<Future<?>> futures = new ArrayList<>();
      for (Runnable body : bodies) {
        futures.add(pool.submit(body));
        pool.execute(() -> runAndCatch(body));
      }
      futures.get(0).cancel(choice % 2 == 0);
      futures.get(futures.size() - 1).get(PATIENCE_MILLIS, MILLISECONDS);
    } finally {
      // A stream whose tasks are cancelled never ends, with or without the agent.
      shutDown(pool, /* now= */ !(pool instanceof ForkJoinPool));
    }
    pool.awaitTermination(1, MILLISECONDS);
  }

  private void schedule(int choice, List<Runnable> bodies) throws Exception {
    ScheduledExecutorService pool = leftovers.add(Executors.newScheduledThreadPool(1, leftovers));
    try {
      Future<?> periodic = pool.scheduleWithFixedDelay(bodies.get(0), 0, 2, MILLISECONDS);
      bodies.stream().skip(1).forEach(body -> pool.schedule(body, choice, MILLISECONDS));
      periodic.get(PATIENCE_MILLIS, MILLISECONDS);
    } finally {
      shutDown(pool, /* now= */ choice % 2 == 1);
    }
  }

  private void stages(int choice, List<Runnable> bodies) throws Exception {
    ExecutorService pool = newPool(choice);
    try {
      CompletableFuture<?> first = CompletableFuture.runAsync(bodies.get(0), pool);
      CompletableFuture<?> last = first;
      for (Runnable body : bodies.subList(1, bodies.size())) {
        last = choice % 2 == 0 ? last.thenRun(body) : last.runAfterBothAsync(first, body, pool);
      }
      if (choice % 3 == 0) {
        first.cancel(true);
      }
      last.get(PATIENCE_MILLIS, MILLISECONDS);
    } finally {
      pool.shutdown();
    }
  }

  private void threads(int choice, List<Runnable> bodies) throws InterruptedException {
    List<Thread> threads =
        bodies.stream().map(body -> leftovers.start(choice % 2 == 0, body)).toList();
    if (choice % 3 == 0) {
      threads.get(0).interrupt();
    }
    for (Thread thread : threads) {
      thread.join(PATIENCE_MILLIS);
    }
  }

  private void barrierTeam(int choice, List<Runnable> bodies) throws InterruptedException {
    CyclicBarrier barrier = new CyclicBarrier(bodies.size(), choice < 4 ? bodies.get(0) : null);
    Body wait = () -> barrier.await(PATIENCE_MILLIS, MILLISECONDS);
    threads(choice, bodies.stream().map(body -> between(wait, body)).toList());
  }

  private void phaserTeam(int choice, List<Runnable> bodies) throws InterruptedException {
    Phaser root = new Phaser();
    List<Runnable> parties = new ArrayList<>();
    for (Runnable body : bodies) {
      Phaser phaser = choice % 4 < 2 ? root : new Phaser(root);
      phaser.register();
      parties.add(
          () -> {
            try {
              between(phaser::arriveAndAwaitAdvance, body).run();
            } finally {
              phaser.arriveAndDeregister();
            }
          });
    }
    threads(choice, parties);
    root.forceTermination();
  }

  private ExecutorService newPool(int choice) {
    return leftovers.add(
        choice % 6 >= REJECTION_POLICIES.size()
            ? new ForkJoinPool(1 + choice % 2)
            : new ThreadPoolExecutor(
                1,
                2,
                1,
                MILLISECONDS,
                new ArrayBlockingQueue<>(1),
                leftovers,
                REJECTION_POLICIES.get(choice % 6)));
  }

  private static void shutDown(ExecutorService pool, boolean now) {
    if (now) {
      pool.shutdownNow();
    } else {
      pool.shutdown();
    }
  }

  private static List<ForkJoinTask<?>> forkJoinTasks(List<Runnable> bodies) {
    return bodies.stream().<ForkJoinTask<?>>map(ForkJoinTask::adapt).toList();
  }

  private static Runnable between(Body wait, Runnable body) {
    return unchecked(
        () -> {
          wait.run();
          body.run();
          wait.run();
        });
  }

  private static void runAndCatch(Runnable body) {
    try {
      body.run();
    } catch (RuntimeException e) {
      if (!isExpected(e)) {
        throw e;
      }
    }
  }

  private static Runnable unchecked(Body body) {
    return () -> {
      try {
        body.run();
      } catch (RuntimeException e) {
        throw e;
      } catch (Exception e) {
        throw new CompletionException(e);
      }
    };
  }
}
