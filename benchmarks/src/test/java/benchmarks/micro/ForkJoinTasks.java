package benchmarks.micro;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** An operation is one task that is forked, run and joined, and that does nothing else. */
public class ForkJoinTasks extends Microbenchmark {
  private static final int DEPTH = 16;

  private final ForkJoinPool oneWorker = new ForkJoinPool(1);
  private final ForkJoinPool twoWorkers = new ForkJoinPool(2);

  @SuppressWarnings("serial")
  private static final class Tree extends RecursiveAction {
    private final int depth;

    Tree(int depth) {
      this.depth = depth;
    }

    @Override
    protected void compute() {
      split(depth);
    }

    private static void split(int depth) {
      if (depth > 0) {
        Tree left = new Tree(depth - 1);
        left.fork();
        split(depth - 1);
        left.join();
      }
    }
  }

  @Benchmark
  @OperationsPerInvocation(1 << DEPTH)
  public void onOneWorker() {
    oneWorker.invoke(new Tree(DEPTH));
  }

  @Benchmark
  @OperationsPerInvocation(1 << DEPTH)
  public void onTwoWorkers() {
    twoWorkers.invoke(new Tree(DEPTH));
  }
}
