import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Hides ten long events of each kind among many thousands that are too short to be timed. The long
 * ones share their class, lock or barrier with the rest. Prints "done", and stays up until its
 * input is closed.
 */
public class RareLongEvents {
  static final int LONG_ONES = 10;
  static final int SHORT_ONES_BETWEEN = 50_000;
  static final int TASK_MILLIS = 25;
  static final int WAIT_MILLIS = 3;

  static class Step extends RecursiveAction {
    final int millis;

    Step(int millis) {
      this.millis = millis;
    }

    @Override
    protected void compute() {
      sleep(millis);
    }
  }

  public static void main(String[] args) throws Exception {
    forkJoin();
    executor();
    phaser();
    lock();
    System.out.println("done");
    System.in.read();
    System.exit(0);
  }

  static void forkJoin() {
    new ForkJoinPool(1)
        .invoke(
            ForkJoinTask.adapt(
                () -> each(isLong -> new Step(isLong ? TASK_MILLIS : 0).fork().join())));
  }

  static void executor() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    each(isLong -> pool.execute(() -> sleep(isLong ? TASK_MILLIS : 0)));
    pool.submit(() -> {}).get();
  }

  /** The party that waits has just made many arrivals, each of which was the last of its phase. */
  static void phaser() {
    Phaser phaser = new Phaser(1);
    each(
        isLong -> {
          if (isLong) {
            phaser.register();
            Thread main = Thread.currentThread();
            new Thread(() -> onceParked(main, phaser::arriveAndDeregister)).start();
          }
          phaser.arriveAndAwaitAdvance();
        });
  }

  /** The thread that waits has just made many waits of another kind, so it times few. */
  static void lock() {
    ReentrantLock lock = new ReentrantLock();
    Phaser alone = new Phaser(1);
    Thread main = Thread.currentThread();
    each(
        isLong -> {
          alone.arriveAndAwaitAdvance();
          if (isLong) {
            new Thread(() -> holdUntilParked(lock, main)).start();
            while (!lock.isLocked()) {
              Thread.yield();
            }
            lock.lock();
            lock.unlock();
          }
        });
  }

  static void holdUntilParked(ReentrantLock lock, Thread waiter) {
    lock.lock();
    onceParked(waiter, lock::unlock);
  }

  static void onceParked(Thread waiter, Runnable release) {
    while (waiter.getState() != Thread.State.WAITING) {
      Thread.yield();
    }
    sleep(WAIT_MILLIS);
    release.run();
  }

  interface Event {
    void happen(boolean isLong);
  }

  static void each(Event event) {
    for (int i = 1; i <= LONG_ONES * SHORT_ONES_BETWEEN; i++) {
      event.happen(i % SHORT_ONES_BETWEEN == 0);
    }
  }

  static void sleep(int millis) {
    try {
      if (millis > 0) {
        Thread.sleep(millis);
      }
    } catch (InterruptedException unexpected) {
      throw new IllegalStateException(unexpected);
    }
  }
}
