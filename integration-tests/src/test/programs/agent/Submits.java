import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs some tasks, one at a time, and ends when its input does. */
public class Submits {
  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    for (int i = Integer.parseInt(args[0]); i > 0; i--) {
      pool.submit(() -> {}).get();
    }
    pool.shutdown();
    System.out.println("done");
    System.in.read();
  }
}
