import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs the main class that its argument names, and wakes a ForkJoinPool that has lost a wake-up,
 * as those of JDK 17 and 21 can with no agent. It says so each time.
 */
public class StallWatch {
  static final int SECONDS_STALLED = 3;

  static void watch() {
    Map<ForkJoinPool, Integer> seconds = Map.of();
    while (true) {
      LockSupport.parkNanos(1_000_000_000);
      try {
        seconds = look(seconds);
      } catch (SecurityException passing) {
        // Some tests install a security manager for a moment.
      }
    }
  }

  /** Returns for how long each pool has had an idle worker beside a forked task. */
  static Map<ForkJoinPool, Integer> look(Map<ForkJoinPool, Integer> before) {
    Map<ForkJoinPool, Integer> now = new HashMap<>();
    Thread[] threads = new Thread[1024];
    for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
      if (LockSupport.getBlocker(threads[i]) instanceof ForkJoinPool pool
          && threads[i].getState() != Thread.State.RUNNABLE
          && pool.getQueuedTaskCount() > 0
          && !pool.isShutdown()) {
        now.put(pool, before.getOrDefault(pool, 0) + 1);
      }
    }
    now.forEach(
        (pool, seconds) -> {
          if (seconds % SECONDS_STALLED == 0) {
            System.err.println("woke a stalled pool: " + pool);
            pool.execute(() -> {});
          }
        });
    return now;
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    Thread watcher = new Thread(StallWatch::watch, "stall-watch");
    watcher.setDaemon(true);
    watcher.start();
    Class.forName(args[0]).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
  }
}
