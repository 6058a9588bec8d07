import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Timers that stay in their queues for an hour, as cancelled ones do too by default. */
public class LingeringTimers {
  /** 101 submitted, 100 cancelled. */
  static void cancelsAllButOne() {
    ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
    pool.schedule(() -> {}, 1, TimeUnit.HOURS);
    for (int i = 0; i < 100; i++) {
      pool.schedule(() -> {}, 1, TimeUnit.HOURS).cancel(false);
    }
  }

  /** More than a small heap has room to keep records of. */
  static void setsThousands() {
    ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
    for (int i = 0; i < 30_000; i++) {
      pool.schedule(() -> {}, 1, TimeUnit.HOURS);
    }
  }

  /** One task queues for 0.3 s or more. */
  static void queuesBehindAnother() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    Thread main = Thread.currentThread();
    pool.submit(
        () -> {
          while (main.getState() != Thread.State.WAITING) {
            LockSupport.parkNanos(1_000_000);
          }
          Thread.sleep(300);
          return null;
        });
    pool.submit(() -> {}).get();
  }

  /** Its counts are corrected once it has been at rest, and by then so have the others. */
  static void fillsTheQueueItself() throws Exception {
    ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
    pool.submit(() -> 1).get();
    pool.getQueue().add(() -> {});
  }

  public static void main(String[] args) throws Exception {
    cancelsAllButOne();
    setsThousands();
    queuesBehindAnother();
    fillsTheQueueItself();
    System.out.println("done");
    System.in.read();
    System.exit(0);
  }
}
