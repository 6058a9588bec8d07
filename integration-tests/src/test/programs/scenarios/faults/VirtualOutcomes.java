// java: 21
import java.net.URI;
import java.util.*;
import java.util.concurrent.*;

/**
 * Right answer: each invokeAny has 1 completed task and 9 cancelled or failed; the closed executor
 * has 5 submitted and 5 rejected. JDK 21 or later. Run with -Djompt.port=N, a free port.
 */
public class VirtualOutcomes {
  public static void main(String[] args) throws Exception {
    List<Callable<Integer>> calls = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      int millis = i == 0 ? 200 : 5000;
      calls.add(() -> {
        Thread.sleep(millis);
        return millis;
      });
    }
    try (ExecutorService virtual = Executors.newVirtualThreadPerTaskExecutor()) {
      virtual.invokeAny(calls);
    }
    try (ExecutorService forkJoin = new ForkJoinPool(10)) {
      forkJoin.invokeAny(calls);
    }
    try (ExecutorService fixed = Executors.newFixedThreadPool(10)) {
      fixed.invokeAny(calls);
    }
    ExecutorService closed = Executors.newVirtualThreadPerTaskExecutor();
    closed.shutdown();
    for (int i = 0; i < 5; i++) {
      try {
        closed.submit(() -> {});
      } catch (RejectedExecutionException expected) {
        System.out.println("rejected");
      }
    }
    URI metrics = URI.create("http://127.0.0.1:" + Integer.getInteger("jompt.port") + "/metrics");
    new String(metrics.toURL().openStream().readAllBytes()).lines()
        .filter(line -> line.startsWith("jompt_tasks_") && !line.endsWith(" 0")).forEach(System.out::println);
  }
}
