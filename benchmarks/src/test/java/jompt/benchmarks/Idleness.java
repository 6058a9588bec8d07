package jompt.benchmarks;

import benchmarks.programs.Crowd;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import jompt.it.harness.Child;

/** The CPU time of a JVM whose threads all wait, and that nobody scrapes. */
record Idleness(int threads, Duration window) implements Experiment {
  @Override
  public boolean keepsToOneCore() {
    return true;
  }

  @Override
  public List<Reading> measure(Pair pair) throws InterruptedException {
    try (Child first = start(pair, 0);
        Child second = start(pair, 1)) {
      List<CpuClock> clocks =
          Stream.of(first, second).map(jvm -> new CpuClock(jvm.awaitOut("parked").pid())).toList();
      Thread.sleep(window.toMillis());
      long[] before = clocks.stream().mapToLong(CpuClock::nanos).toArray();
      Thread.sleep(window.toMillis());
      double seconds = window.toMillis() / 1e3;
      return List.of(
          new Reading(
              "CPU in a second",
              (clocks.get(0).nanos() - before[0]) / seconds,
              (clocks.get(1).nanos() - before[1]) / seconds));
    }
  }

  private Child start(Pair pair, int side) {
    return pair.command(pair.sides().get(side), Crowd.class).args(threads).start();
  }
}
