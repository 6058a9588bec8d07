package conformance.random;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.awaitility.Awaitility.await;

import conformance.mapping.NewerJdk;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadFactory;

/** The threads and pools of one random program, which may all outlive the steps that made them. */
final class Leftovers implements ThreadFactory {
  private static final ThreadFactory VIRTUAL_IF_POSSIBLE =
      Runtime.version().feature() >= 21 ? NewerJdk.virtualThreads() : Thread::new;

  private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
  private final Queue<ExecutorService> pools = new ConcurrentLinkedQueue<>();

  Thread start(boolean virtual, Runnable body) {
    Thread thread = quiet(virtual ? VIRTUAL_IF_POSSIBLE.newThread(body) : new Thread(body));
    thread.start();
    threads.add(thread);
    return thread;
  }

  @Override
  public Thread newThread(Runnable body) {
    return quiet(new Thread(body));
  }

  /** The step that made the pool must shut it down. */
  <P extends ExecutorService> P add(P pool) {
    pools.add(pool);
    return pool;
  }

  void awaitAll() throws InterruptedException {
    do {
      for (Thread thread; (thread = threads.poll()) != null; ) {
        thread.join();
      }
      for (ExecutorService pool; (pool = pools.poll()) != null; ) {
        if (!pool.awaitTermination(1, MINUTES)) {
          throw new AssertionError("never terminated: " + pool);
        }
      }
      // Unlike awaitQuiescence, this runs no task, which might interrupt this thread.
      await()
          .pollInSameThread()
          .dontCatchUncaughtExceptions()
          .pollInterval(Duration.ofMillis(1))
          .atMost(1, MINUTES)
          .until(ForkJoinPool.commonPool()::isQuiescent);
    } while (!threads.isEmpty() || !pools.isEmpty());
  }

  private static Thread quiet(Thread thread) {
    thread.setUncaughtExceptionHandler(
        (unused, thrown) -> {
          if (!Interpreter.isExpected(thrown)) {
            thrown.printStackTrace();
          }
        });
    return thread;
  }
}
