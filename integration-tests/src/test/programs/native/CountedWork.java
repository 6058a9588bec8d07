import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** One region of 127 tasks: a root and 126 forks. Each of its 64 leaves takes a lock 10 times. */
public class CountedWork {
  static final ReentrantLock LOCK = new ReentrantLock();
  static int total;

  static final class Split extends RecursiveAction {
    final int depth;

    Split(int depth) {
      this.depth = depth;
    }

    @Override
    protected void compute() {
      if (depth > 0) {
        var left = new Split(depth - 1).fork();
        var right = new Split(depth - 1).fork();
        right.join();
        left.join();
        return;
      }
      for (int i = 0; i < 10; i++) {
        LOCK.lock();
        try {
          total++;
        } finally {
          LOCK.unlock();
        }
      }
    }
  }

  public static void main(String[] arguments) throws InterruptedException {
    ForkJoinPool pool = new ForkJoinPool(2);
    pool.invoke(new Split(6));
    if (arguments.length == 0) {
      pool.shutdown();
      pool.awaitTermination(1, TimeUnit.MINUTES);
    }
    if (total != 640) throw new AssertionError(total); // Printing would take locks on JDK 21.
  }
}
