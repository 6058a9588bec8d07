package jompt.benchmarks;

import benchmarks.programs.OwnClock;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Metrics;

/** The totals that jompt has sampled, against a program's own clock, which stands for the base. */
record Accuracy() implements Experiment {

  @Override
  public List<Reading> measure(Pair pair) {
    boolean isFirstWatched = pair.sides().get(0).servesMetrics();
    if (isFirstWatched == pair.sides().get(1).servesMetrics()) {
      throw new IllegalArgumentException("accuracy needs jompt on exactly one side");
    }
    try (Child jvm =
        pair.command(pair.sides().get(isFirstWatched ? 0 : 1), OwnClock.class).start()) {
      Metrics metrics = jvm.awaitOut("done").scrape();
      return List.of(
              new Reading(
                  "queue time",
                  Long.parseLong(jvm.printed("queued")),
                  1e9 * metrics.sum("jompt_task_queue_seconds_sum", "pool~OwnClock")),
              new Reading(
                  "lock time",
                  Long.parseLong(jvm.printed("waited")),
                  1e9 * metrics.sum("jompt_lock_wait_seconds_sum", "lock~OwnClock.<clinit>")))
          .stream()
          .map(reading -> isFirstWatched ? reading.swapped() : reading)
          .toList();
    }
  }
}
