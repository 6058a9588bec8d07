import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.stream.IntStream;

/** Takes the main thread through the slow path of many constructs, as waiter and as holder. */
public class Contends {
  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    for (Lock lock :
        List.of(
            new ReentrantLock(),
            new ReentrantReadWriteLock().writeLock(),
            new StampedLock().asWriteLock())) {
      CyclicBarrier held = new CyclicBarrier(2);
      lock.lock();
      Future<?> other =
          pool.submit(
              () -> {
                lock.lock();
                held.await();
                Thread.sleep(30);
                lock.unlock();
                return null;
              });
      Thread.sleep(30);
      lock.unlock();
      held.await();
      lock.lock();
      lock.unlock();
      other.get();
    }
    Phaser phaser = new Phaser(2);
    CompletableFuture.delayedExecutor(30, TimeUnit.MILLISECONDS, pool).execute(phaser::arrive);
    phaser.arriveAndAwaitAdvance();
    new CountDownLatch(1).await(5, TimeUnit.MILLISECONDS);
    new Semaphore(0).tryAcquire(5, TimeUnit.MILLISECONDS);
    Semaphore permit = new Semaphore(1);
    permit.acquire();
    permit.tryAcquire(5, TimeUnit.MILLISECONDS);
    permit.release();
    try {
      pool.submit(() -> Integer.parseInt("one")).get();
    } catch (java.util.concurrent.ExecutionException expected) {
      pool.submit(() -> 1).cancel(false);
    }
    CompletableFuture.supplyAsync(() -> Integer.parseInt("two"), pool).exceptionally(failure -> 2).join();
    CompletableFuture.supplyAsync(() -> 1, pool).thenApplyAsync(one -> one + 1, pool).join();
    pool.invokeAll(List.<Callable<Integer>>of(() -> 1, () -> 2));
    int sum = IntStream.range(0, 1000).parallel().sum();
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.MINUTES);
    System.out.println("sum " + sum);
    System.in.read();
    new Done();
  }

  /** Marks the end in a log of loaded classes. */
  static class Done {}
}
