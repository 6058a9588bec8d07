import java.util.List;
import java.util.concurrent.*;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** Meets every callback at least once, and exits with a task waiting and another queued. */
public class Tour {
  public static void main(String[] arguments) throws Exception {
    IntStream.range(0, 64).parallel().sum();

    ExecutorService pool = Executors.newFixedThreadPool(2);
    pool.invokeAll(List.<Callable<Integer>>of(() -> 1, () -> 2));
    for (int i = 0; i < 50; i++) { // Each of these regions may end under a running member.
      pool.invokeAny(List.<Callable<Integer>>of(() -> 1, () -> IntStream.range(0, 4).parallel().sum()));
    }
    try {
      pool.submit(() -> Integer.parseInt("x")).get();
    } catch (ExecutionException expected) {
      System.out.println("failed as expected");
    }

    CompletableFuture<Integer> start = new CompletableFuture<>();
    CompletableFuture<Integer> end = start.thenApplyAsync(x -> x + 1, pool).thenApplyAsync(x -> x * 2, pool);
    start.complete(1);
    end.join();

    CyclicBarrier barrier = new CyclicBarrier(2, () -> {});
    Future<Integer> first = pool.submit(() -> barrier.await());
    pool.submit(() -> barrier.await()).get();
    first.get();
    Phaser phaser = new Phaser();
    phaser.register();
    phaser.arriveAndDeregister();

    synchronized (pool) {
      new ConcurrentHashMap<String, Integer>().merge("key", 1, Integer::sum);
    }
    ReentrantLock lock = new ReentrantLock();
    if (lock.tryLock()) lock.unlock();
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.MINUTES);

    ExecutorService single = Executors.newSingleThreadExecutor();
    CompletableFuture<Void> never = new CompletableFuture<>();
    single.submit(() -> never.get());
    single.submit(() -> {}).cancel(false);
    single.submit(() -> {});
    while (never.getNumberOfDependents() == 0) Thread.yield();
    while (!ForkJoinPool.commonPool().isQuiescent()) Thread.yield();
    System.exit(0);
  }
}
