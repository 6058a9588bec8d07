import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Each time that it reads a line, makes 120 more pools with names of their own, and a task for each. */
public class Crowd {
  public static void main(String[] args) throws Exception {
    int pools = 0;
    do {
      for (int i = 0; i < 120; i++, pools++) {
        String name = "tenant-" + (char) ('g' + pools / 20) + (char) ('g' + pools % 20) + "-1";
        ExecutorService pool = Executors.newSingleThreadExecutor(task -> new Thread(task, name));
        pool.submit(() -> {}).get();
      }
      System.out.println("made " + pools);
    } while (System.in.read() >= 0);
    System.exit(0);
  }
}
