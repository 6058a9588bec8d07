import java.util.Collections;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import java.util.stream.IntStream;

/** Keeps scopes open, tasks queued and locks held on many threads, until its input ends. */
public class NeverAtRest {
  interface Step { void run() throws Exception; }

  static void repeat(int threads, Step step) {
    for (int i = 0; i < threads; i++) {
      new Thread(() -> {
        try {
          while (true) step.run();
        } catch (Exception e) {
          e.printStackTrace();
        }
      }).start();
    }
  }

  static int nap() {
    LockSupport.parkNanos(5_000_000);
    return 1;
  }

  public static void main(String[] args) throws Exception {
    ExecutorService threadPool = Executors.newFixedThreadPool(2);
    ForkJoinPool forkJoinPool = new ForkJoinPool(2);
    CyclicBarrier barrier = new CyclicBarrier(3, NeverAtRest::nap);
    Phaser phaser = new Phaser(2);
    ReentrantLock lock = new ReentrantLock();
    Condition never = lock.newCondition();
    Object monitor = new Object();

    Executors.newScheduledThreadPool(1).scheduleAtFixedRate(NeverAtRest::nap, 0, 10, TimeUnit.MILLISECONDS);
    repeat(2, () -> threadPool.invokeAll(Collections.nCopies(8, NeverAtRest::nap)));
    repeat(1, () -> CompletableFuture.supplyAsync(NeverAtRest::nap, threadPool).thenRunAsync(NeverAtRest::nap).join());
    repeat(2, () -> forkJoinPool.invoke(ForkJoinTask.adapt(() -> IntStream.range(0, 8).parallel().map(i -> nap()).sum())));
    repeat(3, barrier::await);
    repeat(2, () -> { nap(); phaser.arriveAndAwaitAdvance(); });
    repeat(2, () -> {
      lock.lock();
      lock.lock();
      nap();
      never.await(5, TimeUnit.MILLISECONDS);
      lock.unlock();
      lock.unlock();
    });
    repeat(2, () -> { synchronized (monitor) { nap(); monitor.wait(5); } });
    System.out.println("busy");
    System.in.read();
    System.out.println("leaving");
    System.exit(0);
  }
}
