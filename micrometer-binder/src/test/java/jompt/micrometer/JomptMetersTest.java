package jompt.micrometer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import jompt.ompt.metrics.Metric;
import jompt.ompt.metrics.Metric.Series;
import jompt.ompt.statistics.Histogram;
import org.junit.jupiter.api.Test;

class JomptMetersTest {
  private final SimpleMeterRegistry registry = new SimpleMeterRegistry();
  private final AtomicReference<List<Metric>> metrics = new AtomicReference<>(List.of());

  @Test
  void followsSeriesAsTheyComeChangeAndGo() {
    try (JomptMeters meters = new JomptMeters(metrics::get, Duration.ofMillis(5))) {
      meters.bindTo(registry);
      for (double count : List.of(3.0, 8.0)) {
        publish("jompt_tasks_submitted_total", Metric.Type.COUNTER, count, Histogram.EMPTY);
        System.gc();
        await()
            .ignoreExceptions()
            .until(
                () ->
                    registry.get("jompt.tasks.submitted").tag("pool", "p").functionCounter().count()
                        == count);
      }
      metrics.set(List.of());
      await().until(() -> registry.getMeters().isEmpty());
    }
  }

  @Test
  void showsAHistogramAsATimerWithCumulativeBuckets() {
    List<Long> counts = new ArrayList<>(Histogram.EMPTY.bucketCounts());
    counts.set(0, 2L);
    counts.set(4, 3L);
    publish("jompt_task_run_seconds", Metric.Type.HISTOGRAM, 5, new Histogram(counts, 2_500_000));

    try (JomptMeters meters = new JomptMeters(metrics::get, Duration.ofHours(1))) {
      meters.bindTo(registry);

      assertThat(registry.get("jompt.task.run").functionTimer().mean(MILLISECONDS)).isEqualTo(0.5);
      assertThat(List.of("0.000001", "0.0005", "0.001", "+Inf"))
          .map(bound -> registry.get("jompt.task.run.histogram").tag("le", bound).gauge().value())
          .containsExactly(2.0, 2.0, 5.0, 5.0);
    }
    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void goesOnAfterAReadingHasFailed() {
    AtomicInteger readings = new AtomicInteger();
    Supplier<List<Metric>> failsOnce =
        () -> {
          if (readings.incrementAndGet() == 2) {
            throw new IllegalStateException();
          }
          return List.of();
        };
    try (JomptMeters meters = new JomptMeters(failsOnce, Duration.ofMillis(1))) {
      meters.bindTo(registry);

      await().until(() -> readings.get() > 2);
    }
  }

  @Test
  void registersNothingWithoutAnAgent() {
    try (JomptMeters meters = new JomptMeters()) {
      meters.bindTo(registry);

      assertThat(registry.getMeters()).isEmpty();
    }
  }

  private void publish(String name, Metric.Type type, double value, Histogram histogram) {
    Series series = new Series(Map.of("pool", "p"), value, histogram);
    metrics.set(List.of(new Metric(name, type, "", List.of(series))));
  }
}
