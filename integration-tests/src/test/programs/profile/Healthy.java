import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** Uses a stream, a lock and a barrier as they should be used. It deserves no finding. */
public class Healthy {
  static final java.lang.management.ThreadMXBean CLOCKS =
      java.lang.management.ManagementFactory.getThreadMXBean();

  static void busy(long millis) {
    long end = CLOCKS.getCurrentThreadCpuTime() + millis * 1_000_000;
    while (CLOCKS.getCurrentThreadCpuTime() < end) {
      Thread.onSpinWait();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    IntStream.range(0, 200).parallel().forEach(i -> busy(4));

    ReentrantLock lock = new ReentrantLock();
    CyclicBarrier step = new CyclicBarrier(2);
    Callable<Void> worker =
        () -> {
          for (int i = 0; i < 25; i++) {
            busy(20);
            lock.lock();
            lock.unlock();
            step.await();
          }
          return null;
        };
    ExecutorService pool = Executors.newFixedThreadPool(2);
    pool.invokeAll(Collections.nCopies(2, worker));
    pool.shutdown();
  }
}
