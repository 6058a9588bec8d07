package jompt.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import jompt.benchmarks.Experiment.Reading;
import jompt.it.harness.Jdk;
import jompt.it.harness.Project;

/**
 * Compares a variant with a base. A round measures two new pairs of each case, with sides swapped.
 */
final class Rounds {
  final Results results;
  final AtomicInteger failures = new AtomicInteger();

  private final Jdk jdk;
  private final Variant base;
  private final Variant variant;
  private final Map<String, Experiment> cases;

  private record Job(String name, Experiment experiment, boolean swapped) {}

  Rounds(Jdk jdk, Variant base, Variant variant, Map<String, Experiment> cases) {
    this.jdk = jdk;
    this.base = base;
    this.variant = variant;
    this.cases = cases;
    results = new Results(cases.keySet());
  }

  void runOne() throws InterruptedException {
    List<Job> jobs = new ArrayList<>();
    cases.forEach(
        (name, experiment) ->
            jobs.addAll(
                List.of(new Job(name, experiment, false), new Job(name, experiment, true))));
    Queue<Job> onOneCore =
        new ConcurrentLinkedQueue<>(
            jobs.stream().filter(job -> job.experiment().keepsToOneCore()).toList());
    List<Thread> lanes = new ArrayList<>();
    for (int core : allowedCores()) {
      lanes.add(
          new Thread(
              () -> {
                for (Job job = onOneCore.poll(); job != null; job = onOneCore.poll()) {
                  run(job, OptionalInt.of(core));
                }
              }));
    }
    lanes.forEach(Thread::start);
    for (Thread lane : lanes) {
      lane.join();
    }
    jobs.stream()
        .filter(job -> !job.experiment().keepsToOneCore())
        .forEach(job -> run(job, OptionalInt.empty()));
  }

  private void run(Job job, OptionalInt core) {
    try {
      for (Reading reading :
          job.experiment()
              .measure(
                  new Pair(
                      jdk,
                      job.swapped() ? List.of(variant, base) : List.of(base, variant),
                      core))) {
        Reading ordered = job.swapped() ? reading.swapped() : reading;
        results.add(job.name(), ordered);
        System.err.printf(
            Locale.ROOT,
            "  %s, %s: %.3f%n",
            job.name(),
            ordered.measure(),
            ordered.second() / ordered.first());
      }
    } catch (Exception | AssertionError failure) {
      failures.incrementAndGet();
      System.err.println("FAILED " + job.name() + ": " + failure);
    }
  }

  /** Reads a list such as {@code 0-3,8}. */
  private static int[] allowedCores() {
    String list =
        Project.read(Path.of("/proc/self/status"))
            .replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
    return Arrays.stream(list.split(","))
        .map(range -> range.split("-"))
        .flatMapToInt(
            ends ->
                IntStream.rangeClosed(
                    Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1])))
        .limit(Runtime.getRuntime().availableProcessors())
        .toArray();
  }
}
