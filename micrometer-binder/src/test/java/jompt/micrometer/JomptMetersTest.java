package jompt.micrometer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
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
  void givesBucketsToPrometheusAndCountAndSumToTheRest() {
    PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    prometheus.config().commonTags("zone", "z");
    CompositeMeterRegistry both = new CompositeMeterRegistry().add(registry).add(prometheus);
    both.config().commonTags("application", "shop");
    publishHistogram();

    try (JomptMeters meters = new JomptMeters(metrics::get, Duration.ofHours(1))) {
      meters.bindTo(both);

      assertThat(registry.getMeters()).hasSize(1);
      assertThat(
              registry
                  .get("jompt.task.run")
                  .tag("application", "shop")
                  .functionTimer()
                  .mean(MILLISECONDS))
          .isEqualTo(0.5);
      assertThat(prometheus.scrape())
          .contains(
              "# TYPE jompt_task_run_seconds histogram",
              "_bucket{application=\"shop\",pool=\"p\",zone=\"z\",le=\"5.0E-4\"} 2",
              "_bucket{application=\"shop\",pool=\"p\",zone=\"z\",le=\"0.001\"} 5");
    }
    assertThat(registry.getMeters()).isEmpty();
    assertThat(prometheus.scrape()).isEmpty();
  }

  @Test
  void aFilterCanDenyAHistogram() {
    PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    prometheus.config().meterFilter(MeterFilter.denyNameStartsWith("jompt.task"));
    publishHistogram();

    JomptMeters.mirrorIn(prometheus).accept(metrics.get());

    assertThat(prometheus.scrape()).isEmpty();
  }

  @Test
  void aSecondBinderRepeatsNothing() {
    PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    publishHistogram();

    try (JomptMeters first = new JomptMeters(metrics::get, Duration.ofHours(1));
        JomptMeters second = new JomptMeters(metrics::get, Duration.ofHours(1))) {
      first.bindTo(prometheus);
      second.bindTo(prometheus);

      assertThat(prometheus.scrape()).containsOnlyOnce("jompt_task_run_seconds_count");
    }
  }

  @Test
  void aRegistryThatIsAlsoPartOfABoundCompositeRepeatsNothing() {
    PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    publishHistogram();
    try (JomptMeters ofComposite = new JomptMeters(metrics::get, Duration.ofHours(1))) {
      try (JomptMeters ofPart = new JomptMeters(metrics::get, Duration.ofHours(1))) {
        ofPart.bindTo(prometheus);
        ofComposite.bindTo(new CompositeMeterRegistry().add(prometheus));

        assertThat(prometheus.scrape()).containsOnlyOnce("jompt_task_run_seconds_count");
      }
      assertThat(prometheus.scrape()).containsOnlyOnce("jompt_task_run_seconds_count");
    }
  }

  @Test
  void aVersionThatDoesNotFitCostsOneWarningAndNotTheApplicationsStart() {
    AtomicInteger readings = new AtomicInteger();
    Supplier<List<Metric>> misfit =
        () -> {
          readings.incrementAndGet();
          throw new NoSuchMethodError();
        };
    List<LogRecord> warnings = new CopyOnWriteArrayList<>();
    Logger log = Logger.getLogger(JomptMeters.class.getName());
    log.setFilter(warning -> !warnings.add(warning));
    try (JomptMeters meters = new JomptMeters(misfit, Duration.ofMillis(1))) {
      meters.bindTo(registry);
      await().until(() -> readings.get() > 2);
    } finally {
      log.setFilter(null);
    }

    assertThat(warnings).hasSize(1);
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

  private void publishHistogram() {
    List<Long> counts = new ArrayList<>(Histogram.EMPTY.bucketCounts());
    counts.set(0, 2L);
    counts.set(4, 3L);
    publish("jompt_task_run_seconds", Metric.Type.HISTOGRAM, 5, new Histogram(counts, 2_500_000));
  }
}
