import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.locks.ReentrantLock;

/** Prints the best CPU time of an uncontended lock pair (3 callbacks) and of a forked task (7). */
public class CallbackCost {
  static final int OPERATIONS = 500_000;
  static final ReentrantLock LOCK = new ReentrantLock();
  static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  static final class Nothing extends RecursiveAction {
    @Override
    protected void compute() {}
  }

  static void locks() {
    for (int i = 0; i < OPERATIONS; i++) {
      LOCK.lock();
      LOCK.unlock();
    }
  }

  static void tasks() {
    for (int i = 0; i < OPERATIONS; i++) new Nothing().fork().join();
  }

  static long bestNanos(Runnable loop) {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < 30; round++) {
      long start = THREADS.getCurrentThreadCpuTime();
      loop.run();
      best = Math.min(best, THREADS.getCurrentThreadCpuTime() - start);
    }
    return best / OPERATIONS;
  }

  public static void main(String[] arguments) {
    System.out.println("lock_pair=" + bestNanos(CallbackCost::locks));
    long task = new ForkJoinPool(1).submit(() -> bestNanos(CallbackCost::tasks)).join();
    System.out.println("task=" + task);
  }
}
