package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.count;
import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.number;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.profile.cpu.Tally;
import jompt.internal.tools.profile.cpu.Topic;
import jompt.ompt.statistics.Identity;

/** Threads that could run spend most of their time waiting for a core. */
final class ShortOfCores implements Check {
  private static final double MIN_WAIT_PER_CPU = 1.5;
  private static final long MIN_WAIT_NANOS = 3_000_000_000L;
  private static final double MIN_MEAN_WAITERS = 0.5;

  /** The process has too many threads if so many for each core want to run. */
  private static final double TOO_MANY = 2;

  private static final double MIN_THROTTLED_SHARE = 0.1;

  /** A process that gets less than this share of the cores while its threads wait has rivals. */
  private static final double FAIR_SHARE = 0.7;

  @Override
  public List<Suspect> examine(Period period) {
    Tally samples = period.samples();
    long waited = samples.total(Topic.CORE_WAIT);
    long cpu = samples.total(Topic.CPU);
    long elapsed = samples.total(Topic.ELAPSED) - samples.total(Topic.PAUSES);
    if (waited < MIN_WAIT_NANOS
        || waited < MIN_WAIT_PER_CPU * cpu
        || waited < MIN_MEAN_WAITERS * elapsed
        || elapsed <= 0) {
      return List.of();
    }
    double runnable = (double) (waited + cpu) / elapsed;
    List<String> causes = new ArrayList<>();
    List<String> advice = new ArrayList<>();
    List<String> sites = new ArrayList<>();
    if (runnable >= TOO_MANY * period.cores()) {
      Identity pool =
          Collections.max(
                  samples.bySubject(Topic.CORE_WAIT).entrySet(), Map.Entry.comparingByValue())
              .getKey();
      boolean isPool =
          period.statistics().pools().stream()
              .anyMatch(each -> each.isPool() && each.identity().equals(pool));
      double own =
          (double) (samples.total(Topic.CORE_WAIT, pool) + samples.total(Topic.CPU, pool))
              / elapsed;
      causes.add(
          "There are too many threads: on average %s wanted one of %s, %s of them in %s."
              .formatted(
                  number(runnable),
                  count(period.cores(), "core"),
                  number(own),
                  isPool ? Suspect.wordsFor("pool", pool) : "the group " + pool.label()));
      advice.add(
          "For work that computes, size the pool to the number of cores. More threads only make each task take longer.");
      if (isPool) {
        sites.add(pool.label());
      }
    }
    long watched = samples.total(Topic.PROCESS_ELAPSED);
    double got = (double) samples.total(Topic.PROCESS_CPU) / Math.max(1, watched);
    if (watched > 0 && samples.total(Topic.THROTTLED) >= MIN_THROTTLED_SHARE * watched) {
      causes.add("A CPU limit held the process back, to %s cores.".formatted(number(got)));
      advice.add("Raise the container's CPU limit, or run fewer threads at once.");
    } else if (watched > 0 && got < FAIR_SHARE * period.cores()) {
      causes.add(
          "Other processes use the cores: this one got only %s of %d."
              .formatted(number(got), period.cores()));
      advice.add("Move the other load away, or give this process cores of its own.");
    } else if (causes.isEmpty() && watched > 0) {
      causes.add(
          "The process got %s cores, of which the JVM's own threads and virtual threads took the rest."
              .formatted(number(got)));
      advice.add(
          "The compiler and the collector need cores too. Allow for them, or let the program warm up.");
    } else if (causes.isEmpty()) {
      causes.add(
          "The application has no more threads than it can use. Whether a CPU limit or other processes hold it back is not known.");
      advice.add("Look at the machine's load and at the container's CPU limit.");
    }
    String message =
        "Threads that could run waited %s for a core, and ran for %s. %s"
            .formatted(duration(waited), duration(cpu), String.join(" ", causes));
    return List.of(
        new Suspect(
            "short_of_cores",
            "",
            runnable >= TOO_MANY * period.cores() ? cpu : 0,
            message,
            String.join(" ", advice),
            sites));
  }
}
