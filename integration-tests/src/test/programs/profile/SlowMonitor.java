import java.util.concurrent.locks.LockSupport;

/** Right answer: about 4 s of waiting in lookup, nearly all of it blamed on reindex. */
public class SlowMonitor {
  static final Object INDEX = new Object();
  static final java.util.concurrent.atomic.LongAdder WAITED = new java.util.concurrent.atomic.LongAdder();
  static volatile boolean running = true;
  static int lookups;

  static void lookup() {
    long start = System.nanoTime();
    synchronized (INDEX) {
      WAITED.add(System.nanoTime() - start);
      lookups++;
    }
  }

  static void reindex() throws InterruptedException {
    synchronized (INDEX) {
      Thread.sleep(100);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Runnable reader =
        () -> {
          while (running) {
            lookup();
            LockSupport.parkNanos(1_000_000);
          }
        };
    new Thread(reader).start();
    new Thread(reader).start();
    for (int i = 0; i < 20; i++) {
      reindex();
      Thread.sleep(10);
    }
    running = false;
    System.out.println("waited=" + WAITED.sum() / 1_000);
  }
}
