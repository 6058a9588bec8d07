package jompt.benchmarks;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import benchmarks.programs.Repeat;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.regex.Pattern;
import jompt.it.harness.Child;
import jompt.it.harness.Http;
import jompt.it.harness.Metrics;
import jompt.it.harness.Program;

/** A driver of a real library, run several times in one JVM and scraped every second. */
final class WorkloadExperiment implements Experiment {
  /** Arguments that make a brief run of each driver. Any other driver runs at its default size. */
  private static final Map<String, Integer> BRIEF_SIZES =
      Map.of(
          "BeamPhaser", 60_000,
          "ClojureFold", 6,
          "H2Hikari", 1_500,
          "JettyLoad", 800,
          "PekkoRing", 200_000,
          "WebGraphBfs", 6);

  private static final Map<Measure, String> METRIC_OF_TOTAL =
      Map.of(
          Measure.TASK_RUN_TIME, "jompt_task_run_seconds_sum",
          Measure.TASK_QUEUE_TIME, "jompt_task_queue_seconds_sum",
          Measure.BARRIER_WAIT_TIME, "jompt_barrier_wait_seconds_sum",
          Measure.LOCK_WAIT_TIME, "jompt_lock_wait_seconds_sum",
          Measure.LOCK_BLAME, "jompt_lock_blame_seconds_total");

  /** A smaller total is a few chance events, which no two runs have in common. */
  private static final double NEGLIGIBLE_SHARE = 0.005;

  private final String name;
  private final Set<String> checksums = new HashSet<>();

  WorkloadExperiment(String name) {
    this.name = name;
  }

  @Override
  public Map<Measure, Double> run(Setting setting) throws Exception {
    try (Child child = start(setting)) {
      if (setting.variant().isWatched()) {
        scrapeUntilDone(child);
      }
      String output = child.awaitOut("all runs done").out();
      checksums.addAll(valuesOf("checksum", output));
      assertThat(checksums).as("the checksums of %s", name).hasSize(1);

      double[] millis =
          valuesOf("elapsed_ms", output).stream().mapToDouble(Double::valueOf).toArray();
      Map<Measure, Double> sample = new EnumMap<>(Measure.class);
      sample.put(Measure.COLD, millis[0]);
      sample.put(Measure.WARM, Arrays.stream(millis).skip(1).min().orElseThrow());
      if (setting.variant().isWatched()) {
        sample.putAll(totals(child.scrape(), Arrays.stream(millis).sum() / 1000));
      }
      child.succeeded();
      return sample;
    }
  }

  private Child start(Setting setting) {
    List<Path> classPath = new ArrayList<>(Program.named("workloads/" + name).classPath());
    Path driver = classPath.set(0, Artifacts.CLASSES);
    boolean shrinks = setting.brief() && BRIEF_SIZES.containsKey(name);
    return new Program(Repeat.class.getName(), classPath)
        .on(setting.jdk())
        .flags(setting.flagArray())
        .args(driver, name, setting.brief() ? 2 : 4)
        .args(shrinks ? new Object[] {BRIEF_SIZES.get(name)} : new Object[0])
        .timeout(Duration.ofMinutes(10))
        .start();
  }

  private static void scrapeUntilDone(Child child) throws Exception {
    URI url = child.url("/metrics");
    ScheduledExecutorService scraper = Executors.newSingleThreadScheduledExecutor();
    try {
      Future<?> scrapes = scraper.scheduleAtFixedRate(() -> Http.get(url), 1, 1, SECONDS);
      child.awaitOut("all runs done");
      if (scrapes.isDone()) {
        scrapes.get(); // Throws what stopped it.
      }
    } finally {
      scraper.shutdown();
    }
  }

  /** Times are for each second of the run, because a slower mode stretches them all. */
  private static Map<Measure, Double> totals(Metrics metrics, double seconds) {
    Map<Measure, Double> totals = new EnumMap<>(Measure.class);
    METRIC_OF_TOTAL.forEach((total, metric) -> totals.put(total, metrics.sum(metric) / seconds));
    totals.values().removeIf(share -> share < NEGLIGIBLE_SHARE);
    return totals;
  }

  private static List<String> valuesOf(String key, String output) {
    return Pattern.compile(key + "=(\\w+)")
        .matcher(output)
        .results()
        .map(match -> match.group(1))
        .toList();
  }
}
