import java.util.*;
import java.util.concurrent.*;

/**
 * Right answer: orphaned_wait: collectPrices waits for a task that the pool's policy discarded,
 * while a heartbeat goes on. After alibaba/p3c issue 889.
 */
public class DiscardedTask {
  static final ExecutorService LOOKUPS =
      new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1), new ThreadPoolExecutor.DiscardPolicy());

  static int collectPrices() throws Exception {
    CountDownLatch open = new CountDownLatch(1);
    List<Future<Boolean>> prices = new ArrayList<>();
    for (int i = 0; i < 3; i++) prices.add(LOOKUPS.submit(() -> open.await(1, TimeUnit.MINUTES)));
    open.countDown();
    System.out.println("stuck");
    for (Future<Boolean> price : prices) price.get();
    return prices.size();
  }

  public static void main(String[] args) throws Exception {
    Executors.newScheduledThreadPool(1).scheduleAtFixedRate(() -> {}, 0, 300, TimeUnit.MILLISECONDS);
    System.out.println(collectPrices());
  }
}
