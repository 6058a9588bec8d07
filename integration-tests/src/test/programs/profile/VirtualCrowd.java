// java: 21
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;

/** Runs args[0] tasks in one region, each on a virtual thread, all sleeping and sharing one lock. */
public class VirtualCrowd {
  public static void main(String[] args) throws InterruptedException {
    ReentrantLock lock = new ReentrantLock();
    Callable<Void> visit =
        () -> {
          Thread.sleep(10);
          lock.lock();
          lock.unlock();
          return null;
        };
    try (ExecutorService pool =
        Executors.newThreadPerTaskExecutor(Thread.ofVirtual().name("visitor-", 0).factory())) {
      pool.invokeAll(Collections.nCopies(Integer.parseInt(args[0]), visit));
    }
  }
}
