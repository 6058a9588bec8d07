import java.util.concurrent.*;

/**
 * Right answer: resource_exhausted: lookUp took both permits and threw before it released them,
 * while a heartbeat goes on. After dice-group/gerbil issue 348.
 */
public class PermitLostOnError {
  static final Semaphore READERS = new Semaphore(2);

  static int lookUp(String key) throws InterruptedException {
    READERS.acquire();
    int value = Integer.parseInt(key);
    READERS.release();
    return value;
  }

  public static void main(String[] args) throws Exception {
    Executors.newScheduledThreadPool(1).scheduleAtFixedRate(() -> {}, 0, 300, TimeUnit.MILLISECONDS);
    ExecutorService workers = Executors.newFixedThreadPool(4);
    for (String key : new String[] {"1", "x", "2", "y"}) {
      Future<Integer> value = workers.submit(() -> lookUp(key));
      try {
        value.get();
      } catch (ExecutionException skipped) {
        System.out.println("skipped " + key);
      }
    }
    System.out.println("stuck");
    workers.submit(() -> lookUp("3")).get();
  }
}
