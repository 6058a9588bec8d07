import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RecursiveAction;
import java.util.stream.IntStream;

/**
 * Five computations that scale differently. Runs the one that args[0] names on a pool of args[1]
 * workers, several times, and prints the shortest time in nanoseconds.
 */
public class Scaling {
  static final int ROUNDS = 5;
  static volatile long sink;

  /** Independent rows of the Mandelbrot set. */
  static void mandelbrot(int fromRow, int toRow) {
    long steps = 0;
    for (int row = fromRow; row < toRow; row++) {
      for (int column = 0; column < 640; column++) {
        double x = 0;
        double y = 0;
        for (int i = 0; i < 1_000 && x * x + y * y < 4; i++, steps++) {
          double nextX = x * x - y * y + column / 256.0 - 2;
          y = 2 * x * y + row / 256.0 - 1.25;
          x = nextX;
        }
      }
    }
    sink = steps;
  }

  static void tiles() {
    ForkJoinTask.invokeAll(
        IntStream.range(0, 64)
            .mapToObj(tile -> ForkJoinTask.adapt(() -> mandelbrot(tile * 10, tile * 10 + 10)))
            .toList());
  }

  /** Half of the work comes first and is serial. */
  static void serialStart() {
    mandelbrot(0, 640);
    tiles();
  }

  /** Three quarters of the work are under one lock. */
  static void oneLock() {
    Object lock = new Object();
    ForkJoinTask.invokeAll(
        IntStream.range(0, 64)
            .mapToObj(
                tile ->
                    ForkJoinTask.adapt(
                        () -> {
                          mandelbrot(300, 302);
                          synchronized (lock) {
                            mandelbrot(300, 306);
                          }
                        }))
            .toList());
  }

  /** Merge sort, whose merges are serial. */
  static void sort(int[] values, int[] spare, int from, int to) {
    if (to - from < 8_192) {
      Arrays.sort(values, from, to);
      return;
    }
    int middle = (from + to) >>> 1;
    ForkJoinTask.invokeAll(
        ForkJoinTask.adapt(() -> sort(values, spare, from, middle)),
        ForkJoinTask.adapt(() -> sort(values, spare, middle, to)));
    System.arraycopy(values, from, spare, from, middle - from);
    for (int left = from, right = middle, at = from; left < middle; at++) {
      values[at] = right == to || spare[left] <= values[right] ? spare[left++] : values[right++];
    }
  }

  public static void main(String[] args) throws Exception {
    ForkJoinPool pool = new ForkJoinPool(Integer.parseInt(args[1]));
    long best = Long.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      int[] values = new SplittableRandom(1).ints(args[0].equals("merge-sort") ? 4_000_000 : 0).toArray();
      int[] spare = new int[values.length];
      RecursiveAction root =
          new RecursiveAction() {
            @Override
            protected void compute() {
              switch (args[0]) {
                case "tiles", "serial-phase" -> tiles();
                case "one-lock" -> oneLock();
                case "serial-start" -> serialStart();
                case "merge-sort" -> sort(values, spare, 0, values.length);
                default -> throw new IllegalArgumentException(args[0]);
              }
            }
          };
      long start = System.nanoTime();
      // A caller outside the pool might help, and be one thread more.
      FutureTask<Void> parallel = new FutureTask<>(() -> pool.invoke(root));
      pool.execute(parallel);
      parallel.get();
      if (args[0].equals("serial-phase")) {
        mandelbrot(0, 640);
      }
      best = Math.min(best, System.nanoTime() - start);
    }
    System.out.println(best);
    pool.shutdown();
  }
}
