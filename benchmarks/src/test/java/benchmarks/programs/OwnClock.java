package benchmarks.programs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;

/** Queues tiny tasks, then contends for a lock, and prints what its own clock makes of both. */
public final class OwnClock {
  private static final long NANOS_OF_EACH_PART = 2_000_000_000L;
  private static final int BURST = 200;
  private static final ReentrantLock LOCK = new ReentrantLock();

  private OwnClock() {}

  public static void main(String[] arguments) throws InterruptedException, IOException {
    System.out.println("queued=" + queueTasks() + " waited=" + contend() + " done");
    System.in.read();
  }

  private static long queueTasks() throws InterruptedException {
    LongAdder queued = new LongAdder();
    ExecutorService pool = Executors.newFixedThreadPool(1);
    for (long start = System.nanoTime(); System.nanoTime() - start < NANOS_OF_EACH_PART; ) {
      CountDownLatch done = new CountDownLatch(BURST);
      for (int i = 0; i < BURST; i++) {
        long submitted = System.nanoTime();
        pool.execute(
            () -> {
              queued.add(System.nanoTime() - submitted);
              compute(2_000);
              done.countDown();
            });
      }
      done.await();
    }
    pool.shutdown();
    return queued.sum();
  }

  private static long contend() throws InterruptedException {
    LongAdder waited = new LongAdder();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      threads.add(new Thread(() -> takeTurns(waited)));
      threads.get(i).start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
    return waited.sum();
  }

  private static void takeTurns(LongAdder waited) {
    for (long start = System.nanoTime(); System.nanoTime() - start < NANOS_OF_EACH_PART; ) {
      long asked = System.nanoTime();
      LOCK.lock();
      try {
        waited.add(System.nanoTime() - asked);
        compute(10_000);
      } finally {
        LOCK.unlock();
      }
      compute(5_000);
    }
  }

  private static void compute(long nanos) {
    for (long start = System.nanoTime(); System.nanoTime() - start < nanos; ) {
      Thread.onSpinWait();
    }
  }
}
