package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.count;
import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import jompt.internal.tools.findings.Culprits;
import jompt.internal.tools.findings.Culprits.Culprit;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.SiteShare;

/** A lock at which threads lose much of the time in which they could have worked. */
final class HotLock implements Check {
  private static final long MIN_WAIT_NANOS = 500_000_000;
  private static final int MIN_WAITS = 3;
  private static final double MIN_MEAN_WAITERS = 0.25;
  private static final double MIN_WAIT_PER_WORK = 0.4;
  private static final long LONG_WAIT_NANOS = 1_000_000;
  private static final Pattern ASKS_FOR_WORK = Pattern.compile("poll|take|await(Nanos|Until)?");

  @Override
  public List<Suspect> examine(Period period) {
    return period.locks().stream()
        .filter(lock -> isHot(lock, period))
        .map(lock -> describe(lock, period))
        .toList();
  }

  private static boolean isHot(LockStatistics lock, Period period) {
    long waited = lock.waitTime().sumNanos() - waitingForWork(lock);
    return waited >= MIN_WAIT_NANOS
        && lock.waitTime().count() >= MIN_WAITS
        && waited >= MIN_MEAN_WAITERS * period.nanos()
        && waited >= MIN_WAIT_PER_WORK * period.workNanos();
  }

  /**
   * Returns the waiting of threads that were asking a queue for work. When cores are short, a
   * pool's spare threads line up at its lock as they are woken, and that holds up no work.
   */
  private static long waitingForWork(LockStatistics lock) {
    return lock.waiters().stream()
        .filter(waiter -> ASKS_FOR_WORK.matcher(waiter.frames().get(0).methodName()).matches())
        .mapToLong(SiteShare::nanos)
        .sum();
  }

  private static Suspect describe(LockStatistics lock, Period period) {
    long waited = lock.waitTime().sumNanos();
    String message = opening(lock, period);
    List<String> sites = new ArrayList<>();
    List<Culprit> holders = Culprits.of(lock.holders());
    if (!holders.isEmpty()) {
      Culprit holder = holders.get(0);
      long blamed = holders.stream().mapToLong(Culprit::nanos).sum();
      message +=
          " %s of that built up while %s held it."
              .formatted(percent(holder.nanos(), Math.max(waited, blamed)), holder.site());
      sites.add(holder.site().toString());
    }
    List<Culprit> waiters = Culprits.of(lock.waiters());
    if (!waiters.isEmpty()) {
      message += " The most waiting was in %s.".formatted(waiters.get(0).site());
      sites.add(waiters.get(0).site().toString());
    }
    if (!lock.isMonitor()) {
      sites.add(lock.name());
    }
    return new Suspect(
        lock.name(),
        waited,
        new Finding(
            "hot_lock",
            false,
            true,
            message,
            advice(lock),
            List.of(),
            sites.stream().distinct().toList()));
  }

  private static String opening(LockStatistics lock, Period period) {
    String waited = duration(lock.waitTime().sumNanos());
    if (lock.isMonitor()) {
      return "Threads spent about %s waiting to enter %s, over %s."
          .formatted(waited, lock.name(), duration(period.nanos()));
    }
    return "Threads spent %s waiting for the lock from %s, in %s over %s."
        .formatted(
            waited, lock.name(), count(lock.waitTime().count(), "wait"), duration(period.nanos()));
  }

  private static String advice(LockStatistics lock) {
    if (lock.isMonitor()) {
      return "Move slow work, sleeping and I/O out of the synchronized section. If it is short"
          + " already, enter it less often, or split the data over several locks.";
    }
    return lock.waitTime().sumNanos() / lock.waitTime().count() >= LONG_WAIT_NANOS
        ? "Hold the lock for less time: move slow work, sleeping and I/O out of the locked"
            + " section, or prepare the result first and lock only to publish it."
        : "Take the lock less often: batch the updates, split the data over several locks, or"
            + " use a concurrent collection or a LongAdder.";
  }
}
