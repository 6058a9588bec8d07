import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Sets timers fast enough to be sampled. Half are cancelled, and the others fall due while the only
 * worker is held up. Prints by how many seconds in all those were late, at least and at most.
 */
public class DenseTimers {
  static final int N = 20_000;

  static ScheduledFuture<?> remind(ScheduledThreadPoolExecutor pool, int millis) {
    return pool.schedule(() -> {}, millis, TimeUnit.MILLISECONDS);
  }

  static ScheduledFuture<?> timeOut(ScheduledThreadPoolExecutor pool) {
    return pool.schedule(() -> {}, 1, TimeUnit.HOURS);
  }

  static double secondsOverdue(List<ScheduledFuture<?>> timers) {
    return timers.stream().mapToLong(timer -> -timer.getDelay(TimeUnit.NANOSECONDS)).sum() / 1e9;
  }

  public static void main(String[] args) throws Exception {
    ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1);
    pool.setRemoveOnCancelPolicy(true);
    CompletableFuture<Void> gate = new CompletableFuture<>();
    pool.execute(gate::join);
    List<ScheduledFuture<?>> reminders = new ArrayList<>();
    for (int i = 0; i < N; i++) {
      reminders.add(remind(pool, 100 + i % 200));
      timeOut(pool).cancel(false);
    }
    Thread.sleep(500);
    System.out.println("least=" + (long) Math.floor(secondsOverdue(reminders)));
    gate.complete(null);
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.MINUTES);
    System.out.println("most=" + (long) Math.ceil(secondsOverdue(reminders)));
  }
}
