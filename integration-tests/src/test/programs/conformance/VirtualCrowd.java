// java: 21
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;

/** 100,000 virtual threads each wait once for one lock. It pauses before and after the release. */
public class VirtualCrowd {
  static final int THREADS = 100_000;
  static final ReentrantLock LOCK = new ReentrantLock();
  static int entered;

  public static void main(String[] args) throws Exception {
    try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
      LOCK.lock();
      for (int i = 0; i < THREADS; i++) {
        pool.execute(
            () -> {
              LOCK.lock();
              entered++;
              LOCK.unlock();
            });
      }
      while (LOCK.getQueueLength() < THREADS) Thread.sleep(10);
      System.out.println("queued");
      System.in.read();
      LOCK.unlock();
    }
    System.out.println("entered " + entered);
    System.in.read();
  }
}
