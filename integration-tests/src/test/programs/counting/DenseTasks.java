import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Ends tasks in every way, fast enough to be sampled. Each method makes one pool, which is named
 * after it. Prints "done", and stays up until its input is closed.
 */
public class DenseTasks {
  static final int N = 10_000;

  static class Tree extends RecursiveAction {
    final int depth;

    Tree(int depth) {
      this.depth = depth;
    }

    @Override
    protected void compute() {
      if (depth > 0) {
        invokeAll(new Tree(depth - 1), new Tree(depth - 1));
      }
    }
  }

  static void tree() throws Exception {
    ForkJoinPool pool = new ForkJoinPool(2);
    pool.invoke(new Tree(18));
    drain(pool);
  }

  /** One task that hands itself to its pool again and again, as an actor's mailbox does. */
  static class Mailbox extends ForkJoinTask<Void> {
    final CountDownLatch turnsLeft = new CountDownLatch(10 * N);

    @Override
    protected boolean exec() {
      turnsLeft.countDown();
      if (turnsLeft.getCount() > 0) {
        getPool().execute(this);
      }
      return false;
    }

    @Override
    public Void getRawResult() {
      return null;
    }

    @Override
    protected void setRawResult(Void nothing) {}
  }

  static void actor() throws Exception {
    ForkJoinPool pool = new ForkJoinPool(2);
    Mailbox mailbox = new Mailbox();
    pool.execute(mailbox);
    mailbox.turnsLeft.await();
    drain(pool);
  }

  /** The worker that forks never helps, so the other takes every task. */
  static void allStolen() throws Exception {
    ForkJoinPool pool = new ForkJoinPool(2);
    CountDownLatch left = new CountDownLatch(10 * N);
    pool.execute(
        () -> {
          for (int i = 0; i < 10 * N; i++) {
            ForkJoinTask.adapt(left::countDown).fork();
          }
          while (left.getCount() > 0) {
            Thread.yield();
          }
        });
    while (!left.await(100, TimeUnit.MILLISECONDS)) {
      // On JDK 17 and 21 a worker can miss its wake-up. A task from outside is no steal.
      pool.execute(() -> {});
    }
    drain(pool);
  }

  static void forkJoinEndings() throws Exception {
    ForkJoinPool pool = new ForkJoinPool(1);
    pool.submit(
            () -> {
              for (int i = 0; i < N; i++) {
                ForkJoinTask.adapt(() -> {}).fork().tryUnfork();
                ForkJoinTask.adapt(() -> {}).fork().cancel(false);
                ForkJoinTask.adapt(DenseTasks::fail).fork().quietlyJoin();
              }
            })
        .get();
    drain(pool);
  }

  static void forkJoinStopped() throws Exception {
    ForkJoinPool pool = new ForkJoinPool(1);
    occupy(pool);
    for (int i = 0; i < N; i++) {
      pool.execute(() -> {});
    }
    pool.shutdownNow();
    drain(pool);
  }

  static void executorEndings() throws Exception {
    ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
    CountDownLatch gate = occupy(pool);
    for (int i = 0; i < N; i++) {
      pool.submit(() -> {}).cancel(false);
    }
    pool.purge();
    Runnable same = () -> {};
    for (int i = 0; i < N; i++) {
      pool.execute(same);
      pool.submit(() -> {}).cancel(false);
      pool.submit(DenseTasks::fail);
      CompletableFuture.runAsync(DenseTasks::fail, pool);
      CompletableFuture.supplyAsync(() -> 1, pool);
    }
    gate.countDown();
    drain(pool);
  }

  static void refusing() throws Exception {
    overfill(new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(5)),
        new ThreadPoolExecutor.CallerRunsPolicy());
  }

  static void droppingOldest() throws Exception {
    overfill(new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(5)),
        new ThreadPoolExecutor.DiscardOldestPolicy());
  }

  static void overfill(ThreadPoolExecutor pool, RejectedExecutionHandler policy) throws Exception {
    pool.setRejectedExecutionHandler(policy);
    occupy(pool);
    for (int i = 0; i < N + 5; i++) {
      pool.submit(() -> {});
    }
    pool.shutdownNow();
    drain(pool);
  }

  static void timers() throws Exception {
    ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1);
    pool.setRemoveOnCancelPolicy(true);
    List<Future<?>> soon = new ArrayList<>();
    for (int i = 0; i < N; i++) {
      pool.schedule(() -> {}, 1, TimeUnit.HOURS).cancel(false);
      soon.add(pool.schedule(() -> {}, 1, TimeUnit.MILLISECONDS));
    }
    for (Future<?> future : soon) {
      future.get();
    }
    drain(pool);
  }

  /** Tasks with no delay, as Reactor and RxJava submit them, in a pool that keeps cancelled ones. */
  static void dueAtOnce() throws Exception {
    ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1);
    CountDownLatch gate = occupy(pool);
    for (int i = 0; i < N; i++) {
      pool.execute(() -> {});
      pool.submit(() -> {}).cancel(false);
      pool.schedule(() -> {}, 1, TimeUnit.HOURS).cancel(false);
    }
    pool.shutdown();
    gate.countDown();
    drain(pool);
  }

  static void timersDropped() throws Exception {
    ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1);
    pool.setRemoveOnCancelPolicy(true);
    pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    for (int i = 0; i < N; i++) {
      pool.schedule(() -> {}, 1, TimeUnit.HOURS);
    }
    drain(pool);
  }

  static void fail() {
    throw new IllegalStateException("on purpose");
  }

  /** Keeps a pool's only worker busy until the gate opens or it is interrupted. */
  static CountDownLatch occupy(ExecutorService pool) throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    CountDownLatch gate = new CountDownLatch(1);
    pool.execute(
        () -> {
          started.countDown();
          try {
            gate.await();
          } catch (InterruptedException stopped) {
            // That is how shutdownNow ends it.
          }
        });
    started.await();
    return gate;
  }

  static void drain(ExecutorService pool) throws InterruptedException {
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.MINUTES);
  }

  public static void main(String[] args) throws Exception {
    tree();
    actor();
    allStolen();
    forkJoinEndings();
    forkJoinStopped();
    executorEndings();
    refusing();
    droppingOldest();
    timers();
    dueAtOnce();
    timersDropped();
    System.out.println("done");
    System.in.readAllBytes();
  }
}
