import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.locks.ReentrantLock;

/** Two threads that are no workers call tiny regions. Then each gets stuck in one, in its own way. */
public class DenseRegions {
  static final int REGIONS = 50_000;
  static final ReentrantLock HELD = new ReentrantLock();

  static class Part extends CountedCompleter<Void> {
    final Runnable body;

    Part(CountedCompleter<?> whole, Runnable body) {
      super(whole);
      this.body = body;
    }

    @Override
    public void compute() {
      body.run();
      tryComplete();
    }
  }

  /** Forks three parts. With a further one pending that nobody forks, it never completes. */
  static void region(int pending, Runnable body) {
    new CountedCompleter<Void>(null, pending) {
      @Override
      public void compute() {
        for (int i = 0; i < 3; i++) {
          new Part(this, body).fork();
        }
        tryComplete();
      }
    }.invoke();
  }

  static void start(String name, CountDownLatch done, Runnable last) {
    Thread thread =
        new Thread(
            () -> {
              for (int i = 0; i < REGIONS; i++) {
                region(3, () -> {});
              }
              done.countDown();
              last.run();
            },
            name);
    thread.setDaemon(true);
    thread.start();
  }

  static void lockInAHelpedPart() {
    Thread caller = Thread.currentThread();
    while (true) {
      region(
          3,
          () -> {
            if (Thread.currentThread() == caller) {
              HELD.lock();
            }
          });
    }
  }

  static void afterInput(CountDownLatch input, Runnable next) {
    try {
      input.await();
      next.run();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public static void main(String[] args) throws Exception {
    HELD.lock();
    CountDownLatch done = new CountDownLatch(2);
    CountDownLatch input = new CountDownLatch(1);
    start("joiner", done, () -> afterInput(input, () -> region(4, () -> {})));
    start("locker", done, () -> afterInput(input, DenseRegions::lockInAHelpedPart));
    done.await();
    System.out.println("done");
    System.in.read();
    input.countDown();
    System.in.read();
  }
}
