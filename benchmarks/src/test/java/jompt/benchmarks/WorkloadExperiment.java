package jompt.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import benchmarks.programs.Repeat;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jompt.it.harness.Child;
import jompt.it.harness.Metrics;
import jompt.it.harness.Program;

/**
 * A driver of a real library, run several times in one JVM for each variant. The JVMs take turns,
 * one run at a time, so that a slow minute of the machine falls on all of them alike.
 */
final class WorkloadExperiment implements Experiment {
  /** Arguments that make a brief run of each driver. Any other driver runs at its default size. */
  private static final Map<String, Integer> BRIEF_SIZES =
      Map.of(
          "BeamPhaser", 250_000,
          "ClojureFold", 30,
          "H2Hikari", 6_000,
          "JettyLoad", 3_000,
          "PekkoRing", 500_000,
          "WebGraphBfs", 10);

  private static final Map<Measure, String> METRIC_OF_TOTAL =
      Map.of(
          Measure.TASK_RUN_TIME, "jompt_task_run_seconds_sum",
          Measure.TASK_QUEUE_TIME, "jompt_task_queue_seconds_sum",
          Measure.BARRIER_WAIT_TIME, "jompt_barrier_wait_seconds_sum",
          Measure.LOCK_WAIT_TIME, "jompt_lock_wait_seconds_sum",
          Measure.LOCK_BLAME, "jompt_lock_blame_seconds_total");

  /** A smaller total is a few chance events, which no two runs have in common. */
  private static final double NEGLIGIBLE_SHARE = 0.005;

  private static final int WARM_RUNS = 3;

  private final String name;
  private final Set<String> checksums = new HashSet<>();

  WorkloadExperiment(String name) {
    this.name = name;
  }

  @Override
  public List<Map<Measure, Double>> run(List<Setting> settings) throws Exception {
    List<TurnTaker> jvms = new ArrayList<>();
    try {
      for (Setting setting : settings) {
        jvms.add(new TurnTaker(start(setting), setting.variant().isWatched()));
        jvms.get(jvms.size() - 1).takeTurn();
      }
      for (int run = settings.get(0).brief() ? 7 : 12; run > 1; run--) {
        for (TurnTaker jvm : jvms) {
          jvm.takeTurn();
        }
      }
      return jvms.stream().map(this::sampleOf).toList();
    } finally {
      jvms.forEach(TurnTaker::close);
    }
  }

  private Child start(Setting setting) {
    List<Path> classPath = new ArrayList<>(Program.named("workloads/" + name).classPath());
    Path driver = classPath.set(0, Artifacts.CLASSES);
    boolean shrinks = setting.brief() && BRIEF_SIZES.containsKey(name);
    return new Program(Repeat.class.getName(), classPath)
        .on(setting.jdk())
        .flags(setting.flagArray())
        .args(driver, name)
        .args(shrinks ? new Object[] {BRIEF_SIZES.get(name)} : new Object[0])
        .timeout(Duration.ofMinutes(30))
        .start();
  }

  private Map<Measure, Double> sampleOf(TurnTaker jvm) {
    checksums.addAll(valuesOf("checksum", jvm.output()));
    assertThat(checksums).as("the checksums of %s", name).hasSize(1);
    double[] millis =
        valuesOf("elapsed_ms", jvm.output()).stream().mapToDouble(Double::valueOf).toArray();
    Map<Measure, Double> sample = new EnumMap<>(Measure.class);
    sample.put(Measure.COLD, millis[0]);
    sample.put(
        Measure.WARM,
        Arrays.stream(millis).skip(millis.length - WARM_RUNS).average().orElseThrow());
    jvm.finish()
        .ifPresent(metrics -> sample.putAll(totals(metrics, Arrays.stream(millis).sum() / 1000)));
    return sample;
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
