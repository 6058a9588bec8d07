import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** Advances a phaser args[0] times, then uses a pool, a permit, a lock and a barrier until it is killed. */
public class Busy {
  public static void main(String[] args) throws Exception {
    Phaser phaser = new Phaser(1);
    IntStream.range(0, Integer.parseInt(args[0])).forEach(i -> phaser.arriveAndAwaitAdvance());

    ExecutorService pool = new ThreadPoolExecutor(2, 2, 0, SECONDS, new ArrayBlockingQueue<>(10));
    ReentrantLock lock = new ReentrantLock();
    Semaphore permit = new Semaphore(1);
    CyclicBarrier barrier = new CyclicBarrier(2);
    Callable<Integer> step =
        () -> {
          barrier.await();
          permit.acquire();
          Thread.sleep(20);
          permit.release();
          barrier.await();
          lock.lock();
          try {
            Thread.sleep(20);
            return 0;
          } finally {
            lock.unlock();
          }
        };
    while (true) {
      pool.invokeAll(List.of(step, step));
    }
  }
}
