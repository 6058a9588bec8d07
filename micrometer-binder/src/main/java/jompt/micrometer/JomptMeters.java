package jompt.micrometer;

import static java.lang.System.Logger.Level.WARNING;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jompt.ompt.Ompt;
import jompt.ompt.metrics.Metric;
import org.jspecify.annotations.Nullable;

/**
 * jompt's meters: {@code new JomptMeters().bindTo(registry)}. Spring Boot does that by itself, and
 * the agent does it for {@code /metrics} and OTLP.
 *
 * <p>A daemon thread reads the metrics at a fixed period, so a scrape never waits for the agent.
 * The meters appear when an agent is attached, and go when it is detached.
 */
public final class JomptMeters implements MeterBinder, AutoCloseable {
  private static final String THREAD_NAME = "jompt-meters";
  private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(1);

  /** A second binder of one registry would repeat each series, which voids a scrape. */
  private static final Set<MeterRegistry> BOUND =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private final Supplier<List<Metric>> metrics;
  private final Duration period;
  private final List<Mirror> mirrors = new ArrayList<>();
  private @Nullable Thread refresher;
  private boolean hasWarned;

  /** Refreshes the meters every second. */
  public JomptMeters() {
    this(Duration.ofSeconds(1));
  }

  /** Refreshes the meters at a period of a millisecond or more. */
  public JomptMeters(Duration period) {
    this(Metric::readAll, period);
  }

  JomptMeters(Supplier<List<Metric>> metrics, Duration period) {
    if (period.toMillis() < 1) {
      throw new IllegalArgumentException("the period must be at least 1 ms, not " + period);
    }
    this.metrics = metrics;
    this.period = period;
  }

  /**
   * Returns what shows a reading in a registry, in place of the one before. It starts no thread,
   * and the meters have their values for as long as it is reachable.
   */
  public static Consumer<List<Metric>> mirrorIn(MeterRegistry registry) {
    return new Mirror(registry)::show;
  }

  /** Does nothing if the registry already has jompt's meters. */
  @Override
  public synchronized void bindTo(MeterRegistry registry) {
    if (!BOUND.add(registry)) {
      return;
    }
    mirrors.add(new Mirror(registry));
    refresh();
    if (refresher == null) {
      startRefresher();
    }
  }

  /** Ends the thread and removes the meters. */
  @Override
  public void close() {
    Thread ending;
    synchronized (this) {
      ending = refresher;
      refresher = null;
      notifyAll();
      for (Mirror mirror : mirrors) {
        mirror.show(List.of());
        BOUND.remove(mirror.registry());
      }
      mirrors.clear();
    }
    try {
      if (ending != null) {
        // A servlet container reports a thread that outlives its application as a leak.
        ending.join(CLOSE_PATIENCE.toMillis());
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void startRefresher() {
    Optional<Ompt> agent = Ompt.find();
    Runnable body = () -> refreshUntilReplaced(agent.isPresent());
    Thread thread =
        agent
            .map(ompt -> ompt.newUnwatchedThread(THREAD_NAME, body))
            .orElseGet(() -> new Thread(body, THREAD_NAME));
    thread.setDaemon(true);
    thread.start();
    refresher = thread;
  }

  /** A thread from before the agent would be watched as the application's, so it is replaced. */
  private synchronized void refreshUntilReplaced(boolean unwatched) {
    while (isRefresher()) {
      try {
        wait(period.toMillis());
      } catch (InterruptedException byTheApplication) {
        continue;
      }
      if (isRefresher()) {
        refresh();
        if (!unwatched && Ompt.find().isPresent()) {
          startRefresher();
        }
      }
    }
  }

  private boolean isRefresher() {
    return Thread.currentThread().equals(refresher);
  }

  private void refresh() {
    try {
      List<Metric> now = metrics.get();
      mirrors.forEach(mirror -> mirror.show(now));
    } catch (OutOfMemoryError passing) {
      // The next round tries again.
    } catch (RuntimeException | LinkageError failure) {
      // A registry's filter may throw, or a library be of a version that does not fit.
      if (!hasWarned) {
        hasWarned = true;
        System.getLogger(JomptMeters.class.getName())
            .log(
                WARNING, "Cannot show jompt's meters. Further failures are not reported.", failure);
      }
    }
  }
}
