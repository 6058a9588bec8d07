import static java.util.concurrent.TimeUnit.MICROSECONDS;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.ReentrantLock;
import jompt.ompt.Ompt;
import jompt.ompt.ThreadState;

/**
 * Uses each construct with almost no "stack" or "heap" left, so that errors strike inside hooks.
 * Then checks that its lock and the agent's view of this thread are still right.
 */
public class Exhausted {
  static final ReentrantLock LOCK = new ReentrantLock();
  static final ReentrantLock TAKEN = new ReentrantLock();
  static final CountDownLatch CLOSED = new CountDownLatch(1);
  static int errors;
  static boolean lockLied;
  static Object[] ballast;

  static final List<Callable<?>> STEPS =
      List.of(
          Exhausted::lockAndUnlock,
          () -> TAKEN.tryLock(1, MICROSECONDS),
          () -> CLOSED.await(1, MICROSECONDS),
          // A party stays in its barrier's team until the task around it ends.
          () -> ForkJoinTask.adapt(() -> new Phaser(1).arriveAndAwaitAdvance()).invoke(),
          () -> ForkJoinTask.adapt(() -> new CyclicBarrier(1).await()).invoke(),
          () -> ForkJoinTask.adapt(() -> 1).invoke(),
          Exhausted::runFuture);

  static Object lockAndUnlock() {
    int before = LOCK.getHoldCount();
    LOCK.lock();
    lockLied |= LOCK.getHoldCount() != before + 1;
    LOCK.unlock();
    lockLied |= LOCK.getHoldCount() != before;
    return null;
  }

  static Object runFuture() throws Exception {
    FutureTask<Integer> task = new FutureTask<>(() -> 1);
    task.run();
    return task.get(1, MICROSECONDS);
  }

  static void attempt(Callable<?> step) {
    try {
      step.call();
    } catch (Throwable exhausted) {
      errors++;
    }
  }

  /** Tries the step in each of the deepest frames. Returns how many of them are left to try. */
  static int overflow(Callable<?> step) {
    int left;
    try {
      left = overflow(step);
    } catch (StackOverflowError bottom) {
      left = 400;
    }
    if (left > 0) {
      attempt(step);
    }
    return left - 1;
  }

  /** Fills the heap, then tries each step again and again as a few more bytes come free. */
  static void fillHeap() {
    for (int size = 1 << 16; size >= 1; size /= 16) {
      try {
        while (true) {
          Object[] link = new Object[size];
          link[0] = ballast;
          ballast = link;
        }
      } catch (OutOfMemoryError full) {
        errors++;
      }
    }
    for (int round = 0; round < 4; round++) {
      for (int i = 0; i < STEPS.size(); i++) {
        attempt(STEPS.get(i));
      }
      for (int i = 0; i < 4; i++) {
        ballast = (Object[]) ballast[0];
      }
    }
    ballast = null;
  }

  public static void main(String[] args) throws Exception {
    Thread owner = new Thread(TAKEN::lock);
    owner.start();
    owner.join();
    // A class of the JDK's that first loads with no stack left stays broken, with or without jompt.
    attempt(() -> ForkJoinTask.adapt(() -> List.of().get(0)).invoke());
    attempt(() -> new FutureTask<>(() -> 1).get(1, MICROSECONDS));
    errors = 0;
    for (Callable<?> step : STEPS) {
      step.call();
    }
    if (args[0].equals("stack")) {
      STEPS.forEach(Exhausted::overflow);
    } else {
      fillHeap();
    }
    // Without any agent too, an overflow can strike between lock and unlock.
    while (args[0].equals("stack") && LOCK.isHeldByCurrentThread()) {
      LOCK.unlock();
    }
    System.out.println("had errors " + (errors > 0));
    System.out.println("lock sound " + (!lockLied && !LOCK.isLocked()));
    System.out.println("state " + Ompt.get().getState().state());
    System.out.println("open tasks " + Ompt.get().getTaskInfo(1).isPresent());
    waitOnceMore();
    System.out.println("next wait seen");
    System.out.println(
        "housekeeper alive "
            + Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals("jompt-housekeeper")));
  }

  static void waitOnceMore() throws InterruptedException {
    Thread main = Thread.currentThread();
    CountDownLatch seen = new CountDownLatch(1);
    new Thread(
            () -> {
              while (Ompt.get().getState(main).state() != ThreadState.WAIT_LATCH) {
                Thread.yield();
              }
              seen.countDown();
            })
        .start();
    seen.await();
  }
}
