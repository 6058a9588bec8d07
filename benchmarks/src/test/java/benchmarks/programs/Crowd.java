package benchmarks.programs;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** Many platform threads that wait for ever. As a program, it stays up until its input ends. */
public final class Crowd {
  private static final int STACK_BYTES = 256 * 1024;

  private Crowd() {}

  public static void main(String[] arguments) throws InterruptedException, IOException {
    park(Integer.parseInt(arguments[0]));
    System.out.println("parked");
    System.in.read();
  }

  public static void park(int threads) throws InterruptedException {
    CountDownLatch started = new CountDownLatch(threads);
    Semaphore never = new Semaphore(0);
    Runnable body =
        () -> {
          started.countDown();
          never.acquireUninterruptibly();
        };
    for (int i = 0; i < threads; i++) {
      Thread thread = new Thread(null, body, "crowd-" + i, STACK_BYTES);
      thread.setDaemon(true);
      thread.start();
    }
    started.await();
  }
}
