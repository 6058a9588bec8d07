package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.count;
import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jompt.internal.tools.findings.Culprits;
import jompt.internal.tools.findings.Culprits.Culprit;
import jompt.internal.tools.profile.cpu.CallPath;
import jompt.internal.tools.profile.cpu.MethodTime;
import jompt.internal.tools.profile.cpu.Topic;
import jompt.ompt.findings.ApplicationData;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Identity;
import org.jspecify.annotations.Nullable;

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

  /** Shorter waits count too if they take this much of the work, and of the parties' time. */
  private static final double MIN_SHORT_WAITS_PER_WORK = 0.35;

  private static final double MIN_SHARE_OF_PARTIES_TIME = 0.15;
  private static final long MIN_SHORT_WAIT_NANOS = 2_000_000;

  /** By how much more of the late parties' time than of the others' a method must take. */
  private static final double TELLING = 0.35;

  private static final int MIN_SAMPLED_SHARE = 4;

  @Override
  public List<Suspect> examine(Period period) {
    List<Suspect> suspects = new ArrayList<>();
    for (BarrierStatistics barrier : period.statistics().barriers()) {
      if (!costsMuch(barrier, period)) {
        continue;
      }
      long parties = Math.round((double) barrier.waitTime().count() / barrier.phases());
      Identity subject = Identity.named(barrier.name());
      Map<CallPath, Long> whileLate = period.samples().byPath(Topic.LATE, subject::equals);
      Map<CallPath, Long> onTime = period.samples().byPath(Topic.ON_TIME, subject::equals);
      MethodTime method = MethodTime.of(whileLate, onTime).stream().findFirst().orElse(null);
      if (!isUneven(period, method, whileLate, onTime) && coresExplain(barrier, parties, period)) {
        continue;
      }
      List<Map.Entry<String, Long>> late = mostlyLate(barrier);
      String doing =
          method == null
              ? ""
              : " Meanwhile the late party was in %s for %s of the time."
                  .formatted(
                      method.site(), percent(MethodTime.shareThrough(method.site(), whileLate)));
      if (!late.isEmpty() && late.size() <= Math.max(1, parties / 3)) {
        suspects.add(sameThreadsLate(barrier, late, method, doing));
      } else if (waitsAreLong(barrier, period) || waitsAddUp(barrier, parties, period)) {
        suspects.add(anyThreadLate(barrier, method, doing));
      }
    }
    return suspects;
  }

  /** Returns whether the late parties are known to have had more to do. */
  private static boolean isUneven(
      Period period,
      @Nullable MethodTime method,
      Map<CallPath, Long> whileLate,
      Map<CallPath, Long> onTime) {
    if (period.timings().barrierLagNanos()
        >= Math.max(MIN_WAIT_NANOS, MIN_SHORT_WAITS_PER_WORK * period.samples().total(Topic.CPU))) {
      return true;
    }
    return method != null
        && MIN_SAMPLED_SHARE * method.nanos() >= period.samples().total(Topic.ELAPSED)
        && MethodTime.shareThrough(method.site(), whileLate)
                - MethodTime.shareThrough(method.site(), onTime)
            >= TELLING
        && !onTime.isEmpty();
  }

  /** While one party waits for a core, all the others may wait for it. */
  private static boolean coresExplain(BarrierStatistics barrier, long parties, Period period) {
    double sampled =
        (double) period.samples().total(Topic.PARTIES_CORE_WAIT, Identity.named(barrier.name()))
            * Math.max(1, parties - 1);
    return 2 * sampled >= barrier.waitTime().sumNanos();
  }

  private static boolean waitsAddUp(BarrierStatistics barrier, long parties, Period period) {
    long waited = barrier.waitTime().sumNanos();
    return waited >= MIN_SHORT_WAIT_NANOS * barrier.waitTime().count()
        && waited >= MIN_SHARE_OF_PARTIES_TIME * parties * period.nanos()
        && waited
            >= MIN_SHORT_WAITS_PER_WORK
                * (period.workNanos() - period.samples().total(Topic.CORE_WAIT) / 2.0);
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
      BarrierStatistics barrier,
      List<Map.Entry<String, Long>> late,
      @Nullable MethodTime method,
      String doing) {
    List<String> threads = late.stream().map(Map.Entry::getKey).toList();
    long blamed = late.stream().mapToLong(Map.Entry::getValue).sum();
    String names =
        ApplicationData.mark(
            threads.stream().collect(Collectors.joining("\", \"", "\"", "\"")),
            count(threads.size(), "thread"));
    return suspect(
        barrier,
        method,
        "%s of that was spent waiting for %s.%s"
            .formatted(percent(blamed, barrier.waitTime().sumNanos()), names, doing),
        "Every phase takes as long as its slowest thread. Give the late "
            + (threads.size() == 1 ? "thread" : "threads")
            + " less to do, or cut the work into small pieces that threads take as they get free.",
        threads);
  }

  private static Suspect anyThreadLate(
      BarrierStatistics barrier, @Nullable MethodTime method, String doing) {
    return suspect(
        barrier,
        method,
        "No one thread is to blame: the late one changes from phase to phase." + doing,
        "Every phase takes as long as its slowest thread. Cut the work into small pieces that threads take as they get free, or meet less often so that the differences even out.",
        List.of());
  }

  private static Suspect suspect(
      BarrierStatistics barrier,
      @Nullable MethodTime method,
      String cause,
      String advice,
      List<String> threads) {
    long waited = barrier.waitTime().sumNanos();
    List<String> sites = new ArrayList<>();
    String message =
        "Threads spent %s waiting for each other in %s of %s"
            .formatted(
                duration(waited),
                count(barrier.phases(), "phase"),
                Suspect.wordsFor("barrier", barrier.identity()));
    List<Culprit> lines = Culprits.of(barrier.lateSites());
    if (!lines.isEmpty()) {
      message +=
          ", %s of it at %s"
              .formatted(
                  percent(lines.get(0).nanos(), lines.stream().mapToLong(Culprit::nanos).sum()),
                  lines.get(0).site());
      sites.add(lines.get(0).site().toString());
    }
    if (method != null) {
      sites.add(method.site().toString());
    }
    sites.add(barrier.name());
    Suspect suspect =
        new Suspect(
            barrier.identity() + " " + barrier.kind(),
            waited,
            new Finding(
                "barrier_imbalance",
                false,
                true,
                message + ". " + cause,
                advice,
                threads,
                sites.stream().distinct().toList()));
    return method == null ? suspect : suspect.with(method);
  }
}
