import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Each method misuses a pool of its own in a way that is allowed. Its comment gives the counts. */
public class OddPools {
  /** 11 submitted, 11 completed. */
  static void fillsTheQueueItself() throws Exception {
    ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
    pool.submit(() -> 1).get();
    for (int i = 0; i < 10; i++) pool.getQueue().add(() -> {});
  }

  /** 4 submitted, 1 completed, 3 rejected, although the handler cancels them. */
  static void cancelsWhatItRefuses() {
    CountDownLatch done = new CountDownLatch(1);
    ExecutorService pool = new ThreadPoolExecutor(1, 1, 1, TimeUnit.DAYS, new SynchronousQueue<>(), (task, full) -> ((Future<?>) task).cancel(false));
    for (int i = 0; i < 4; i++) pool.submit(() -> done.await(1, TimeUnit.MINUTES));
    done.countDown();
  }

  /** 1 submitted, 1 failed. */
  static void failsItsOwnFuture() {
    CompletableFuture<Object> result = new CompletableFuture<>();
    result.completeAsync(() -> result.completeExceptionally(new IllegalStateException()), Executors.newFixedThreadPool(1));
    result.exceptionally(failure -> 0).join();
  }

  /** Prints for how long the tasks have queued in all, by its own clock. */
  static void queuesOneRunnableOften() throws Exception {
    int tasks = 20_000;
    long[] startedAt = new long[1];
    CountDownLatch left = new CountDownLatch(tasks);
    Runnable task = () -> {
      startedAt[0] += System.nanoTime();
      LockSupport.parkNanos(10_000);
      left.countDown();
    };
    ExecutorService pool = Executors.newFixedThreadPool(1);
    long submittedAt = 0;
    for (int i = 0; i < tasks; i++) {
      submittedAt += System.nanoTime();
      pool.execute(task);
    }
    left.await();
    System.out.println("queued_millis=" + (startedAt[0] - submittedAt) / 1_000_000);
  }

  public static void main(String[] args) throws Exception {
    fillsTheQueueItself();
    cancelsWhatItRefuses();
    failsItsOwnFuture();
    queuesOneRunnableOften();
    System.in.read();
    System.exit(0);
  }
}
