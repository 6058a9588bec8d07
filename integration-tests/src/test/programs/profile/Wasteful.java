import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.RecursiveTask;

/** Forks args[0] tasks that do next to nothing, then runs a region that is nine tenths serial. */
public class Wasteful {
  static final java.lang.management.ThreadMXBean CLOCKS =
      java.lang.management.ManagementFactory.getThreadMXBean();

  static class Count extends RecursiveTask<Integer> {
    final int leaves;

    Count(int leaves) {
      this.leaves = leaves;
    }

    @Override
    protected Integer compute() {
      if (leaves == 1) {
        return 1;
      }
      Count left = new Count(leaves / 2);
      left.fork();
      return new Count(leaves - leaves / 2).compute() + left.join();
    }
  }

  static class Busy extends RecursiveAction {
    final long millis;

    Busy(long millis) {
      this.millis = millis;
    }

    @Override
    protected void compute() {
      long end = CLOCKS.getCurrentThreadCpuTime() + millis * 1_000_000;
      while (CLOCKS.getCurrentThreadCpuTime() < end) {
        Thread.onSpinWait();
      }
    }
  }

  static class Parse extends Busy {
    Parse() {
      super(900);
    }

    @Override
    protected void compute() {
      super.compute();
      invokeAll(new Busy(50), new Busy(50));
    }
  }

  static void mostlySerial(ForkJoinPool pool) {
    pool.invoke(new Parse());
  }

  public static void main(String[] args) {
    ForkJoinPool pool = new ForkJoinPool(2);
    pool.invoke(new Count(Integer.parseInt(args[0]) + 1));
    mostlySerial(pool);
    pool.shutdown();
  }
}
