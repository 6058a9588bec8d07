import java.util.concurrent.CountDownLatch;

/** Exits while a daemon thread computes. */
public class RunningAtExit {
  public static void main(String[] arguments) throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    Thread busy = new Thread(() -> {
      synchronized (started) {
        started.countDown();
      }
      while (true) Thread.onSpinWait();
    });
    busy.setDaemon(true);
    busy.start();
    started.await();
  }
}
