package conformance.mapping;

import static jompt.ompt.ThreadState.WAIT_ATOMIC;
import static jompt.ompt.ThreadState.WAIT_CONDITION;
import static jompt.ompt.ThreadState.WAIT_CRITICAL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** {@code synchronized}, {@code Object.wait} and the atomic updates of a concurrent map. */
class MonitorRows extends Stage {
  static final String ONE_HOLD =
      """
      mutex_acquire critical monitor
      mutex_acquired critical monitor
      mutex_released monitor
      """;

  private static final class Account {
    synchronized void run(Runnable body) {
      body.run();
    }

    static synchronized void audit() {}
  }

  private final Account monitor = named("monitor", new Account());

  @Test
  void aContendedBlock() {
    Script entry =
        () -> {
          synchronized (monitor) {
            probe();
          }
        };

    assertThat(transcriptOfContended(entry))
        .isEqualTo(
            """
            mutex_acquire critical monitor
            * wait_critical monitor | root --
            mutex_acquired critical monitor
            * work_serial | root --
            mutex_released monitor
            """);
  }

  @Test
  void aContendedMethodIsKnownOnlyOnceItHasTheMonitor() {
    Script entry =
        () -> {
          LockSupport.parkNanos(1); // Makes the thread known.
          monitor.run(this::probe);
        };

    assertThat(transcriptOfContended(entry))
        .isEqualTo(
            """
            * wait_critical | root --
            mutex_acquire critical monitor
            mutex_acquired critical monitor
            * work_serial | root --
            mutex_released monitor
            """);
  }

  private String transcriptOfContended(Script entry) {
    Thread waiter;
    synchronized (monitor) {
      waiter = start(entry);
      observe(waiter, WAIT_CRITICAL);
    }
    return transcriptOf(waiter);
  }

  @Test
  void aStaticMethodHoldsItsClass() {
    named("monitor", Account.class);

    assertThat(transcriptOf(run(Account::audit))).isEqualTo(ONE_HOLD);
  }

  @Test
  void aMethodThatThrowsReleases() {
    Runnable fails = () -> Integer.parseInt("x");

    Thread thread = run(() -> expect(NumberFormatException.class, () -> monitor.run(fails)));

    assertThat(transcriptOf(thread)).isEqualTo(ONE_HOLD);
  }

  @Test
  @SuppressWarnings("WaitNotInLoop")
  void waitGivesUpEveryHold() {
    Thread waiter = start(() -> monitor.run(() -> monitor.run(task(() -> monitor.wait()))));

    observe(waiter, WAIT_CONDITION);
    monitor.run(monitor::notifyAll);

    assertThat(transcriptOf(waiter))
        .isEqualTo(
            """
            mutex_acquire critical monitor
            mutex_acquired critical monitor
            mutex_acquire critical monitor
            nest_lock+ monitor
            nest_lock- monitor
            mutex_released monitor
            * wait_condition monitor | root -E
            mutex_acquire critical monitor
            mutex_acquired critical monitor
            mutex_acquire critical monitor
            nest_lock+ monitor
            nest_lock- monitor
            mutex_released monitor
            """);
  }

  @Test
  void computeAndMergeAreAtomic() {
    Map<String, Integer> map = named("map", new ConcurrentHashMap<>(Map.of("key", 0)));
    Gate computing = new Gate();
    Thread first =
        start(
            () ->
                map.compute(
                    "key",
                    (key, value) -> {
                      computing.pass();
                      return value + 1;
                    }));
    computing.awaitReached();
    Thread second = start(() -> map.merge("key", 1, Integer::sum));
    observe(second, WAIT_ATOMIC);
    computing.open();

    assertThat(transcriptOf(first))
        .isEqualTo("mutex_acquire atomic map\nmutex_acquired atomic map\nmutex_released map\n");
    assertThat(transcriptOf(second))
        .isEqualTo(
            """
            mutex_acquire atomic map
            * wait_atomic map | root --
            mutex_acquired atomic map
            mutex_released map
            """);
    assertThat(map).containsEntry("key", 2);
  }
}
