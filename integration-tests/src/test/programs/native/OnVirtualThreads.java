// java: 21
import java.util.concurrent.*;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** 100 tasks on virtual threads, each of which sleeps under a lock and then opens a region. */
public class OnVirtualThreads {
  public static void main(String[] arguments) {
    ReentrantLock lock = new ReentrantLock();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 100; i++) {
        threads.submit(() -> {
          lock.lock();
          try {
            Thread.sleep(1);
          } finally {
            lock.unlock();
          }
          return IntStream.range(0, 8).parallel().sum();
        });
      }
    }
  }
}
