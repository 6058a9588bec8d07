import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.stream.IntStream;

/** One region for each way in which tasks can depend on each other. Each method has its answer. */
public class KnownShapes {
  static final java.lang.management.ThreadMXBean CLOCKS =
      java.lang.management.ManagementFactory.getThreadMXBean();

  static volatile long slept;

  static int busy(long millis) {
    long end = CLOCKS.getCurrentThreadCpuTime() + millis * 1_000_000;
    while (CLOCKS.getCurrentThreadCpuTime() < end) {
      Thread.onSpinWait();
    }
    return 1;
  }

  static class Tree extends RecursiveAction {
    final int depth;

    Tree(int depth) {
      this.depth = depth;
    }

    @Override
    protected void compute() {
      busy(30);
      if (depth > 0) {
        Tree left = new Tree(depth - 1);
        left.fork();
        new Tree(depth - 1).compute();
        left.join();
      }
      busy(30);
    }
  }

  static class Outer extends RecursiveAction {
    @Override
    protected void compute() {
      busy(50);
      inner();
    }
  }

  /** Work 0.42 s, span 0.18 s: seven nodes on three levels. */
  static void joins(ForkJoinPool pool) {
    pool.invoke(new Tree(2));
  }

  /** Work 0.42 s, span 0.18 s: four leaves, then three combiners on two levels. */
  static void combiners() {
    List.of(1, 2, 3, 4).parallelStream().reduce(0, (sum, item) -> busy(60), (a, b) -> busy(60));
  }

  /** Work 0.3 s, span 0.15 s: sleeping is no work. */
  static void sections(ExecutorService pool) throws InterruptedException {
    Callable<Integer> sleeps =
        () -> {
          long start = System.nanoTime();
          Thread.sleep(200);
          slept = System.nanoTime() - start;
          return busy(50);
        };
    pool.invokeAll(List.of(() -> busy(150), sleeps, () -> busy(100)));
  }

  /** Work 0.35 s, span 0.2 s, with what is inside it. */
  static void outer(ForkJoinPool pool) {
    pool.invoke(new Outer());
  }

  /** Work 0.3 s, span 0.15 s. */
  static void inner() {
    IntStream.range(0, 2).parallel().forEach(i -> busy(150));
  }

  public static void main(String[] args) throws InterruptedException {
    // Loading the streams' classes would count as work.
    List.of(1, 2, 3, 4).parallelStream().reduce(0, (sum, item) -> sum, (a, b) -> a);
    IntStream.range(0, 2).parallel().forEach(i -> {});

    ForkJoinPool pool = new ForkJoinPool(2);
    ExecutorService executor = Executors.newFixedThreadPool(2);
    joins(pool);
    combiners();
    sections(executor);
    outer(pool);
    executor.shutdown();
    pool.shutdown();
    System.out.println("waited=" + slept / 1_000);
  }
}
