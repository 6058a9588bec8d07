import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.*;

/** Runs rounds of about 10,000 tasks, and prints the resident memory after each tenth of them. */
public class ManyTasks {
  static final class Split extends RecursiveAction {
    final int depth;

    Split(int depth) {
      this.depth = depth;
    }

    @Override
    protected void compute() {
      if (depth > 0) invokeAll(new Split(depth - 1), new Split(depth - 1));
    }
  }

  public static void main(String[] arguments) throws Exception {
    int rounds = Integer.parseInt(arguments[0]);
    ForkJoinPool pool = new ForkJoinPool(2);
    for (int round = 1; round <= rounds; round++) {
      pool.invoke(new Split(12));
      ExecutorService executor = Executors.newFixedThreadPool(2);
      List<Future<?>> futures = new ArrayList<>();
      for (int i = 0; i < 2000; i++) futures.add(executor.submit(() -> {}));
      futures.subList(1500, 2000).forEach(future -> future.cancel(false));
      executor.shutdown();
      executor.awaitTermination(1, TimeUnit.MINUTES);
      if (round % (rounds / 10) == 0) {
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("RssAnon"))
            .forEach(line -> System.out.println("resident_kb=" + line.replaceAll("\\D", "")));
      }
    }
  }
}
