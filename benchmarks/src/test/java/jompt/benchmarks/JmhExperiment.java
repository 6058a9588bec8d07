package jompt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;

import benchmarks.micro.Microbenchmark;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One fork of a JMH benchmark, beside a {@code crowd} of parked threads. */
record JmhExperiment(Class<? extends Microbenchmark> type, String method, int crowd)
    implements Experiment.OneByOne {
  @Override
  public Map<Measure, Double> run(Setting setting) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream printer = new PrintStream(output, true, UTF_8);
    Runner runner =
        new Runner(
            options(setting),
            OutputFormatFactory.createFormatInstance(printer, VerboseMode.NORMAL));
    CompletableFuture<Void> killer =
        CompletableFuture.runAsync(
            () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly),
            CompletableFuture.delayedExecutor(2, MINUTES));
    try {
      RunResult result = runner.runSingle();
      return Map.of(
          Measure.OPERATION,
          result.getPrimaryResult().getStatistics().getPercentile(50),
          Measure.ALLOCATION,
          result.getSecondaryResults().get("gc.alloc.rate.norm").getScore());
    } catch (RunnerException e) {
      throw new IllegalStateException(output.toString(UTF_8), e);
    } finally {
      killer.cancel(false);
    }
  }

  private Options options(Setting setting) {
    TimeValue iteration = TimeValue.milliseconds(setting.brief() ? 300 : 500);
    return new OptionsBuilder()
        .include(Pattern.quote(type.getName() + "." + method) + "$")
        .forks(1)
        .jvm(setting.jdk().tool("java"))
        .jvmArgs(setting.flagArray())
        .jvmArgsAppend(
            "-D" + Microbenchmark.WATCHED + "=" + setting.variant().isWatched(),
            "-D" + Microbenchmark.CROWD + "=" + crowd)
        .warmupIterations(6)
        .warmupTime(iteration)
        .measurementIterations(setting.brief() ? 3 : 5)
        .measurementTime(iteration)
        .addProfiler(GCProfiler.class)
        .shouldFailOnError(true)
        .build();
  }
}
