package jompt.benchmarks;

import java.util.Map;
import java.util.stream.DoubleStream;
import jompt.it.harness.Jvm;
import jompt.it.harness.Program;

/** A hello-world JVM from start to exit: the median of three. */
final class StartUpExperiment implements Experiment.OneByOne {
  @Override
  public Map<Measure, Double> run(Setting setting) {
    Jvm hello =
        Program.named("lifecycle/Hello").on(setting.jdk()).flags(setting.flagArray()).args(0);
    Spread millis = Spread.of(DoubleStream.generate(() -> millisOf(hello)).limit(3));
    return Map.of(Measure.START_TO_EXIT, millis.median());
  }

  private static double millisOf(Jvm jvm) {
    long start = System.nanoTime();
    jvm.run().succeeded();
    return (System.nanoTime() - start) / 1e6;
  }
}
