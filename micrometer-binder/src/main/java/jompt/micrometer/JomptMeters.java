package jompt.micrometer;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import jompt.ompt.Ompt;
import jompt.ompt.metrics.Metric;
import org.jspecify.annotations.Nullable;

/**
 * Shows jompt's metrics in a registry: {@code new JomptMeters().bindTo(registry)}. In Spring Boot,
 * declare it as a bean. While no agent watches the JVM it registers nothing.
 *
 * <p>A daemon thread reads the metrics at a fixed period, so a scrape never waits for the agent.
 */
public final class JomptMeters implements MeterBinder, AutoCloseable {
  private static final String THREAD_NAME = "jompt-meters";

  private final Supplier<List<Metric>> metrics;
  private final Duration period;
  private final List<Mirror> mirrors = new ArrayList<>();
  private @Nullable Thread refresher;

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

  @Override
  public synchronized void bindTo(MeterRegistry registry) {
    Mirror mirror = new Mirror(registry);
    mirror.show(metrics.get());
    mirrors.add(mirror);
    if (refresher == null) {
      refresher =
          Ompt.find()
              .map(ompt -> ompt.newUnwatchedThread(THREAD_NAME, this::refresh))
              .orElseGet(() -> new Thread(this::refresh, THREAD_NAME));
      refresher.setDaemon(true);
      refresher.start();
    }
  }

  /** Stops the thread and removes the meters. */
  @Override
  public synchronized void close() {
    if (refresher != null) {
      refresher.interrupt();
      refresher = null;
    }
    mirrors.forEach(mirror -> mirror.show(List.of()));
    mirrors.clear();
  }

  private void refresh() {
    try {
      while (true) {
        Thread.sleep(period.toMillis());
        try {
          show(metrics.get());
        } catch (RuntimeException | OutOfMemoryError passing) {
          // A registry's filter may refuse a meter, or the heap be full. The next round tries
          // again.
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void show(List<Metric> now) {
    mirrors.forEach(mirror -> mirror.show(now));
  }
}
