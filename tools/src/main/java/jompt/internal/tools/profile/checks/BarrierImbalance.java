package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.count;
import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.BarrierStatistics;

/**
 * A barrier whose parties get unequal shares of work. Some party always comes last, so waiting is
 * not enough: either the same few are late, or the waits are too long to be the scheduler's doing.
 */
final class BarrierImbalance implements Check {
  private static final long MIN_WAIT_NANOS = 300_000_000;
  private static final int MIN_PHASES = 3;
  private static final double MIN_WAITS_PER_PHASE = 1.5;
  private static final double MIN_MEAN_WAITERS = 0.15;
  private static final long MIN_WAIT_PER_PHASE_NANOS = 500_000;
  private static final double STRAGGLERS_SHARE = 0.8;
  private static final long LONG_WAIT_NANOS = 15_000_000;
  private static final double MIN_WAIT_PER_WORK = 0.75;

  @Override
  public List<Suspect> examine(Period period) {
    List<Suspect> suspects = new ArrayList<>();
    for (BarrierStatistics barrier : period.barriers()) {
      if (!costsMuch(barrier, period)) {
        continue;
      }
      List<Map.Entry<String, Long>> late = mostlyLate(barrier);
      long parties = Math.round((double) barrier.waitTime().count() / barrier.phases());
      if (!late.isEmpty() && late.size() <= Math.max(1, parties / 3)) {
        suspects.add(sameThreadsLate(barrier, late));
      } else if (waitsAreLong(barrier, period)) {
        suspects.add(anyThreadLate(barrier));
      }
    }
    return suspects;
  }

  private static boolean costsMuch(BarrierStatistics barrier, Period period) {
    long waited = barrier.waitTime().sumNanos();
    return waited >= MIN_WAIT_NANOS
        && barrier.phases() >= MIN_PHASES
        // Where one thread waits in each phase it is a signal, at which no team meets.
        && barrier.waitTime().count() >= MIN_WAITS_PER_PHASE * barrier.phases()
        && waited >= MIN_MEAN_WAITERS * period.nanos()
        && waited >= MIN_WAIT_PER_PHASE_NANOS * barrier.phases();
  }

  private static boolean waitsAreLong(BarrierStatistics barrier, Period period) {
    long waited = barrier.waitTime().sumNanos();
    return waited >= LONG_WAIT_NANOS * barrier.waitTime().count()
        && waited >= MIN_WAIT_PER_WORK * period.workNanos();
  }

  /** Returns the fewest threads that bear most of the blame. */
  private static List<Map.Entry<String, Long>> mostlyLate(BarrierStatistics barrier) {
    List<Map.Entry<String, Long>> worstFirst = new ArrayList<>(barrier.stragglerNanos().entrySet());
    worstFirst.sort(Map.Entry.<String, Long>comparingByValue().reversed());
    long blamed = 0;
    for (int i = 0; i < worstFirst.size(); i++) {
      blamed += worstFirst.get(i).getValue();
      if (blamed >= STRAGGLERS_SHARE * barrier.waitTime().sumNanos()) {
        // "other" stands for all the threads beyond a cap.
        List<Map.Entry<String, Long>> late = worstFirst.subList(0, i + 1);
        return late.stream().anyMatch(each -> each.getKey().equals("other")) ? List.of() : late;
      }
    }
    return List.of();
  }

  private static Suspect sameThreadsLate(
      BarrierStatistics barrier, List<Map.Entry<String, Long>> late) {
    List<String> threads = late.stream().map(Map.Entry::getKey).toList();
    long blamed = late.stream().mapToLong(Map.Entry::getValue).sum();
    return suspect(
        barrier,
        "%s of that was spent waiting for %s."
            .formatted(
                percent(blamed, barrier.waitTime().sumNanos()),
                threads.stream().collect(Collectors.joining("\", \"", "\"", "\""))),
        "Every phase takes as long as its slowest thread. Give the late "
            + (threads.size() == 1 ? "thread" : "threads")
            + " less to do, or cut the work into small pieces that threads take as they get free.",
        threads);
  }

  private static Suspect anyThreadLate(BarrierStatistics barrier) {
    return suspect(
        barrier,
        "No one thread is to blame: the late one changes from phase to phase.",
        "Every phase takes as long as its slowest thread. Cut the work into small pieces that"
            + " threads take as they get free, or meet less often so that the differences even out.",
        List.of());
  }

  private static Suspect suspect(
      BarrierStatistics barrier, String cause, String advice, List<String> threads) {
    long waited = barrier.waitTime().sumNanos();
    String message =
        "Threads spent %s waiting for each other in %s of the barrier from %s. %s"
            .formatted(duration(waited), count(barrier.phases(), "phase"), barrier.name(), cause);
    return new Suspect(
        barrier.name() + " " + barrier.kind(),
        waited,
        new Finding(
            "barrier_imbalance", false, true, message, advice, threads, List.of(barrier.name())));
  }
}
