package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.count;
import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.findings.Culprits;
import jompt.internal.tools.findings.Culprits.Culprit;
import jompt.internal.tools.profile.cpu.MethodTime;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.LockStatistics;

/** A lock at which threads lose much of the time in which they could have worked. */
final class HotLock implements Check {
  private static final long MIN_WAIT_NANOS = 500_000_000;
  private static final int MIN_WAITS = 3;
  private static final double MIN_MEAN_WAITERS = 0.25;
  private static final double MIN_WAIT_PER_WORK = 0.4;
  private static final long LONG_WAIT_NANOS = 1_000_000;
  private static final long LASTING_NANOS = 10_000_000_000L;

  /** Another holder starts a finding of its own once it bears this much of the blame. */
  private static final double NEW_CULPRIT = 0.6;

  /** One spell of a lock's contention, and the method that is blamed for it, if any is yet. */
  private record Spell(int number, String culprit) {}

  private Map<Identity, Spell> spells = Map.of();

  @Override
  public List<Suspect> examine(Period period) {
    Map<Identity, Spell> now = new HashMap<>();
    List<Suspect> suspects = new ArrayList<>();
    for (LockStatistics lock : period.statistics().locks()) {
      if (isHot(lock, period)) {
        Spell spell = spellOf(lock);
        now.put(lock.identity(), spell);
        suspects.add(describe(lock, spell, period));
      }
    }
    spells = now;
    return suspects;
  }

  private static boolean isHot(LockStatistics lock, Period period) {
    long waited = lock.waitTime().sumNanos();
    return waited >= MIN_WAIT_NANOS
        && lock.waitTime().count() >= MIN_WAITS
        && waited >= MIN_MEAN_WAITERS * period.nanos()
        && waited >= MIN_WAIT_PER_WORK * period.workNanos()
        && recurs(lock, period);
  }

  /**
   * Threads that each wait once, as for something that is set up on first use, make no lock hot.
   */
  private static boolean recurs(LockStatistics lock, Period period) {
    ThreadState state = lock.isMonitor() ? ThreadState.WAIT_CRITICAL : ThreadState.WAIT_LOCK;
    long couldHaveWaited =
        period.statistics().pools().stream()
            .filter(pool -> pool.stateNanos().getOrDefault(state, 0L) > 0)
            .flatMap(pool -> pool.threads().values().stream())
            .mapToLong(Integer::longValue)
            .sum();
    boolean queueStands =
        period.nanos() >= LASTING_NANOS
            && lock.waiting() > 0
            && 4 * lock.waitTime().sumNanos() >= lock.waiting() * period.nanos();
    return lock.waitTime().count() > couldHaveWaited
        || queueStands
        || period.timings().regions().stream()
            .anyMatch(region -> region.bounds().lockNanos() >= MIN_WAIT_NANOS);
  }

  private Spell spellOf(LockStatistics lock) {
    Spell known = spells.getOrDefault(lock.identity(), new Spell(0, ""));
    List<Culprit> holders = Culprits.of(lock.holders());
    if (holders.isEmpty()) {
      return known;
    }
    String worst = holders.get(0).site().className() + "." + holders.get(0).site().methodName();
    if (known.culprit.isEmpty()) {
      return new Spell(known.number, worst);
    }
    boolean isClear =
        holders.get(0).nanos() >= NEW_CULPRIT * holders.stream().mapToLong(Culprit::nanos).sum();
    return isClear && !worst.equals(known.culprit) ? new Spell(known.number + 1, worst) : known;
  }

  private static Suspect describe(LockStatistics lock, Spell spell, Period period) {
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
    Suspect suspect =
        new Suspect(
            "hot_lock", lock.identity() + " " + spell.number, waited, message, advice(lock), sites);
    return holders.isEmpty()
        ? suspect
        : suspect.with(
            new MethodTime(holders.get(0).site(), holders.get(0).frames(), holders.get(0).nanos()));
  }

  private static String opening(LockStatistics lock, Period period) {
    String waited = duration(lock.waitTime().sumNanos());
    if (lock.isMonitor()) {
      return "Threads spent about %s waiting to enter %s, over %s."
          .formatted(waited, lock.name(), duration(period.nanos()));
    }
    return "Threads spent %s waiting for %s, in %s over %s."
        .formatted(
            waited,
            Suspect.wordsFor("lock", lock.identity()),
            count(lock.waitTime().count(), "wait"),
            duration(period.nanos()));
  }

  private static String advice(LockStatistics lock) {
    if (lock.isMonitor()) {
      return "Move slow work, sleeping and I/O out of the synchronized section. If it is short already, enter it less often, or split the data over several locks.";
    }
    return lock.waitTime().sumNanos() / lock.waitTime().count() >= LONG_WAIT_NANOS
        ? "Hold the lock for less time: move slow work, sleeping and I/O out of the locked section, or prepare the result first and lock only to publish it."
        : "Take the lock less often: batch the updates, split the data over several locks, or use a concurrent collection or a LongAdder.";
  }
}
