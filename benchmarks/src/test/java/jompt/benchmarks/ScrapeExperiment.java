package jompt.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import benchmarks.programs.Crowd;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import jompt.it.harness.Child;
import jompt.it.harness.Http;
import jompt.it.harness.Program;

/** A scrape of a JVM with many threads: the median of 15, with no warm-up but the first. */
record ScrapeExperiment(int threads) implements Experiment.OneByOne {
  @Override
  public Map<Measure, Double> run(Setting setting) {
    Program crowd = new Program(Crowd.class.getName(), List.of(Artifacts.CLASSES));
    try (Child child = crowd.on(setting.jdk()).flags(setting.flagArray()).args(threads).start()) {
      child
          .awaitOut("parked")
          .awaitMetrics(
              metrics -> assertThat(metrics.sum("jompt_threads", "pool~crowd")).isEqualTo(threads));
      URI url = child.url("/metrics");
      Spread millis = Spread.of(DoubleStream.generate(() -> millisOf(url)).limit(15));
      return Map.of(Measure.SCRAPE, millis.median());
    }
  }

  private static double millisOf(URI url) {
    long start = System.nanoTime();
    Http.get(url);
    return (System.nanoTime() - start) / 1e6;
  }
}
