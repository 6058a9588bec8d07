package jompt.benchmarks;

import benchmarks.programs.Hello;
import java.nio.file.Path;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Command;

/** Hello world, from start to exit. */
final class StartUp implements Experiment {
  private static final int RUNS = 3;

  @Override
  public List<Reading> measure(Pair pair) throws Exception {
    String classes =
        Path.of(Hello.class.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    double[] nanos = new double[2];
    for (int run = 0; run < 2 * RUNS; run++) {
      Command hello = pair.command(pair.sides().get(run % 2), classes, Hello.class.getName());
      long start = System.nanoTime();
      try (Child jvm = hello.start()) {
        jvm.awaitExit();
        nanos[run % 2] += (double) (System.nanoTime() - start) / RUNS;
        jvm.succeeded();
      }
    }
    return List.of(new Reading("start to exit", nanos[0], nanos[1]));
  }
}
