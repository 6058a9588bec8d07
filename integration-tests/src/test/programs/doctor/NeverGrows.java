import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.*;

/** Short tasks pile up before a pool's one core thread, though its maximum is fifty. */
public class NeverGrows {
  public static void main(String[] args) throws Exception {
    ExecutorService pool = new ThreadPoolExecutor(1, 50, 60, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
    while (true) {
      pool.submit(() -> {
        Thread.sleep(300);
        return null;
      });
      Thread.sleep(100);
    }
  }
}
