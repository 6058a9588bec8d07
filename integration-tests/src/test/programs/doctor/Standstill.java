import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Three hangs that any thread could end, in a JVM where no thread is left to do so. */
public class Standstill {
  public static void main(String[] args) throws Exception {
    ExecutorService loader = Executors.newSingleThreadExecutor(worker -> new Thread(worker, "loader"));
    CountDownLatch loaded = new CountDownLatch(1);
    loader.submit(() -> { loaded.await(); return null; });
    loader.execute(loaded::countDown);

    Lock leaked = new ReentrantLock();
    Executors.newSingleThreadExecutor(worker -> new Thread(worker, "careless")).submit(leaked::lock).get();
    new Thread(leaked::lock, "victim").start();

    Object outer = new Object();
    Object inner = new Object();
    synchronized (outer) {
      new Thread(() -> { synchronized (outer) { synchronized (inner) { inner.notify(); } } }, "notifier").start();
      synchronized (inner) {
        System.out.println("hung");
        inner.wait();
      }
    }
  }
}
