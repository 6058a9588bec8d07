import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The task from submitLate stays in the queue for about 0.5 s. */
public class OneLongStay {
  static void submitLate(ExecutorService pool) {
    pool.execute(() -> {});
  }

  public static void main(String[] args) {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    pool.submit(() -> { Thread.sleep(500); return 0; });
    submitLate(pool);
    pool.shutdown();
  }
}
