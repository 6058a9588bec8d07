package jompt.benchmarks;

import benchmarks.programs.Load;
import benchmarks.programs.Stepper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import jompt.it.harness.Child;
import org.jspecify.annotations.Nullable;

/**
 * The cost of a load's operation in two JVMs, first while they warm up and then afterwards.
 *
 * @param isWorkload whether it stands for an application, which is scraped and whose cold time
 *     counts too. Any load is warm once the JIT has fallen quiet.
 */
record Throughput(
    Class<? extends Load> load,
    int operationsPerStep,
    Method method,
    Duration window,
    boolean isWorkload)
    implements Experiment {
  /** In a shorter step, a compiler that has lost its core would seem to be done. */
  private static final Duration WARM_UP_STEP = Duration.ofMillis(1_200);

  private static final int MAX_WARM_UP_STEPS = 25;

  /** The compilers are quiet once they take one part in this many of a step. */
  private static final int QUIET_SHARE = 25;

  enum Method {
    /** Both JVMs at once on one core, by CPU time. */
    DUET,
    /** Each in turn on all cores, by elapsed time. */
    TURNS
  }

  @Override
  public boolean keepsToOneCore() {
    return method == Method.DUET;
  }

  @Override
  public List<Reading> measure(Pair pair) throws Exception {
    try (Side first = new Side(pair, 0);
        Side second = new Side(pair, 1)) {
      List<Side> sides = List.of(first, second);
      for (Side side : sides) {
        side.awaitReady();
      }
      try (Turns turns =
          method == Method.TURNS ? new Turns(List.of(first.jvm, second.jvm)) : null) {
        sides.forEach(Side::begin);
        List<Reading> readings = new ArrayList<>();
        if (isWorkload) {
          readings.add(read("cold", window, sides, turns));
        }
        awaitQuietCompilers(sides, turns);
        readings.add(read("warm", window, sides, turns));
        if (!readings.stream().allMatch(each -> Double.isFinite(each.first() + each.second()))) {
          throw new IllegalStateException("a JVM took no step: " + first.jvm + second.jvm);
        }
        return readings;
      }
    }
  }

  private void awaitQuietCompilers(List<Side> sides, @Nullable Turns turns) throws Exception {

    long compiling = 0;
    for (int step = 0; step < MAX_WARM_UP_STEPS; step++) {
      read("warm-up", WARM_UP_STEP, sides, turns);
      long before = compiling;
      compiling = sides.stream().mapToLong(side -> side.cpu.compilerNanos()).sum();
      if (compiling - before < WARM_UP_STEP.toNanos() / QUIET_SHARE) {
        return;
      }
    }
  }

  private Reading read(String measure, Duration time, List<Side> sides, @Nullable Turns turns)
      throws Exception {
    long[] nanos;
    if (turns == null) {
      Thread.sleep(time.toMillis());
      nanos = sides.stream().mapToLong(Side::cpuNanosSinceLastAsked).toArray();
    } else {
      nanos = turns.take(time);
      sides.forEach(Side::cpuNanosSinceLastAsked);
    }
    double first = nanos[0] / sides.get(0).operationsSinceLastAsked();
    double second = nanos[1] / sides.get(1).operationsSinceLastAsked();
    return new Reading(measure + (turns == null ? ", CPU" : ", elapsed"), first, second);
  }

  /** One of the two JVMs. */
  private final class Side implements AutoCloseable {
    final Child jvm;
    private final Variant variant;
    final CpuClock cpu;
    private final ByteBuffer counter;
    private @Nullable Scraper scraper;
    private long cpuNanos;
    private long steps;

    Side(Pair pair, int index) throws IOException {
      variant = pair.sides().get(index);
      jvm = pair.command(variant, Stepper.class).args(load.getName()).start();
      cpu = new CpuClock(jvm.pid());
      counter = Stepper.counterIn(jvm.file(Stepper.COUNTER_FILE));
    }

    void awaitReady() {
      jvm.awaitOut("ready");
      if (variant.servesMetrics() && !jvm.err().contains("watching in")) {
        throw new IllegalStateException("the agent did not start: " + jvm);
      }
    }

    void begin() {
      cpuNanos = cpu.nanos();
      jvm.pressEnter();
      scraper = isWorkload ? new Scraper(jvm, variant) : null;
    }

    long cpuNanosSinceLastAsked() {
      long before = cpuNanos;
      cpuNanos = cpu.nanos();
      return cpuNanos - before;
    }

    double operationsSinceLastAsked() throws Exception {
      long before = steps;
      steps = Stepper.stepsIn(counter);
      if (scraper != null) {
        scraper.check();
      }
      return (double) (steps - before) * operationsPerStep;
    }

    @Override
    public void close() {
      if (scraper != null) {
        scraper.close();
      }
      jvm.close();
    }
  }
}
