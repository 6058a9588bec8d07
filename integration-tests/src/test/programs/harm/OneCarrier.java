// java: 21
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;

/** Virtual threads that lock, sleep and print. On one carrier, a hook that blocked would hang it. */
public class OneCarrier {
  static int count;

  public static void main(String[] args) {
    ReentrantLock lock = new ReentrantLock();
    PrintStream log = new PrintStream(OutputStream.nullOutputStream());
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 2_000; i++) {
        threads.submit(
            () -> {
              Thread.sleep(1);
              lock.lock();
              try {
                Thread.yield();
                log.println(count++);
                return null;
              } finally {
                lock.unlock();
              }
            });
      }
    }
    System.out.print(count);
  }
}
