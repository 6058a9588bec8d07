import java.lang.management.ManagementFactory;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/**
 * Makes garbage of every kind that the agent tracks: one round, then ten more. A round has 200,000
 * tasks, 100,000 locks and 200 each of pools, barriers and threads. After the first and the last it
 * waits for a line of input, and prints the live heap.
 */
public class Churn {
  static final int BATCHES = 50;
  static final int BATCH = 1_000;
  static final RejectedExecutionException FULL = new RejectedExecutionException();

  public static void main(String[] args) throws Exception {
    ThreadPoolExecutor stuck =
        new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(BATCH));
    stuck.setRejectedExecutionHandler(
        (task, pool) -> {
          throw FULL;
        });
    stuck.execute(new Semaphore(0)::acquireUninterruptibly);
    ExecutorService working = Executors.newFixedThreadPool(2);
    for (int rounds : new int[] {1, Integer.parseInt(args[0])}) {
      for (int batch = 0; batch < rounds * BATCHES; batch++) {
        tasks(stuck, working);
        shortLived();
      }
      System.out.println("after " + rounds + " rounds");
      System.in.read();
      System.out.println("heap " + rounds + "=" + liveHeap());
    }
    System.exit(0);
  }

  static void tasks(ThreadPoolExecutor stuck, ExecutorService working) {
    for (int i = 0; i < BATCH; i++) {
      stuck.submit(() -> {}).cancel(false);
    }
    stuck.purge();
    for (int i = 0; i < 2 * BATCH; i++) {
      try {
        stuck.execute(new FutureTask<>(() -> 0));
      } catch (RejectedExecutionException expected) {
        // The second thousand do not fit.
      }
    }
    stuck.getQueue().clear();
    CompletableFuture.allOf(
            IntStream.range(0, BATCH)
                .mapToObj(i -> CompletableFuture.runAsync(() -> {}, working))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  static void shortLived() throws Exception {
    for (int i = 0; i < 2 * BATCH; i++) {
      ReentrantLock lock = new ReentrantLock();
      lock.lock();
      lock.newCondition().awaitNanos(0);
      lock.unlock();
    }
    for (int i = 0; i < 2; i++) {
      for (ExecutorService pool :
          new ExecutorService[] {Executors.newCachedThreadPool(), new ForkJoinPool(1)}) {
        pool.submit(() -> new CyclicBarrier(1).await() + new Phaser(1).arriveAndAwaitAdvance()).get();
        pool.shutdown();
      }
    }
  }

  /** Leaves the agent's thread time to notice what has been collected. */
  static long liveHeap() throws InterruptedException {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 8; i++) {
      Thread.sleep(200);
      System.gc();
      least = Math.min(least, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }
    return least;
  }
}
