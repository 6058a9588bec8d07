package jompt.internal.model.locks;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import jompt.internal.model.counters.Series;
import jompt.internal.model.evidence.Signals;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.threads.Model;
import org.jspecify.annotations.Nullable;

/**
 * The waiting that has built up at one lock and has not been blamed on a holder yet.
 *
 * <p>Waiters enter when they park and leave when they are done. A holder that wakes one takes what
 * has built up, which is the waiting during its own hold: any hold long enough to park a waiter
 * ends by waking one. Finding the holder's site costs a stack walk, so small amounts are left for a
 * later holder. That charges short holds in proportion to their length, as sampling would.
 *
 * <p>Only threads that park or unpark write here, so the shared write hides behind a system call.
 */
public final class LockAccount {
  /** A signalled thread that is woken sooner than this has met no contention. */
  static final long HAND_OVER_NANOS = 1_000_000;

  private static final long LEAST_CHARGE_NANOS = 50_000;
  private static final long LEAST_GAP_NANOS = 1_000_000;
  private static final long LONGEST_GAP_NANOS = 4_000_000;

  /** Within those limits, one lock's walks take one part in this many of one core. */
  private static final int GAP_PER_WALK = 400;

  /** A hold this long is not left to a sample. */
  private static final long LONG_HOLD_NANOS = 40_000_000;

  final ObjectRecord lock;

  /** Where a thread was last found to wait, for a waiter that can afford no walk of its own. */
  volatile @Nullable Series lastWaiterSeries;

  private @Nullable Signals signals;

  private final AtomicReference<Balance> balance =
      new AtomicReference<>(new Balance(0, 0, 0, -LEAST_GAP_NANOS));
  private volatile @Nullable Series series;
  private volatile long gapNanos = LEAST_GAP_NANOS;

  private LockAccount(ObjectRecord lock) {
    this.lock = lock;
  }

  static LockAccount of(ObjectRecord lock) {
    return (LockAccount)
        (lock.part() instanceof LockAccount known ? known : lock.attach(new LockAccount(lock)));
  }

  /** Returns the lock's counters. The first call names a lock whose creation was not seen. */
  Series series(Model model) {
    Series known = series;
    if (known == null) {
      known = model.catalog.get(Series.Kind.LOCK, null, "", lock.siteOrHere(model.walks));
      series = known;
    }
    return known;
  }

  /** Returns the lock's counters, or null if it has never been contended. */
  public @Nullable Series seriesIfNamed() {
    return series;
  }

  /** Notes a signal. The caller holds the lock. */
  void noteSignal(Object condition, long signallerId, long waiterId) {
    if (signals == null) {
      signals = new Signals();
    }
    signals.note(condition, signallerId, waiterId);
  }

  /** Returns the threads that are likely to signal one of this lock's conditions. */
  public List<Long> signallersOf(Object condition) {
    Signals known = signals;
    return known == null ? List.of() : known.signallersOf(condition);
  }

  void enter(long now) {
    Balance seen;
    do {
      seen = current();
    } while (!balance.compareAndSet(seen, seen.at(now, 1, 0)));
  }

  /**
   * Takes a waiter out, and with it what it has waited since {@code blamelessSince}. If that was a
   * mere hand-over, what holders have paid for it already is taken off the next charges.
   */
  void leave(long now, long blamelessSince) {
    boolean refunded = now - blamelessSince < HAND_OVER_NANOS;
    Balance seen;
    long since;
    do {
      seen = current();
      since = refunded ? blamelessSince : Math.max(blamelessSince, seen.lastCharge);
    } while (!balance.compareAndSet(seen, seen.at(now, -1, Math.max(0, now - since))));
  }

  /** Takes and returns the waiting that has built up, or 0 if it is too soon or too little. */
  long charge(long now, boolean everyHold, WalkBudget walks) {

    while (true) {
      Balance seen = current();
      long owed = seen.owedAt(now);
      if (owed < LEAST_CHARGE_NANOS
          || (!everyHold && now - seen.lastCharge < gapNanos)
          || !mayWalk(now - seen.lastCharge, walks)) {
        return 0;
      }
      if (balance.compareAndSet(
          seen, new Balance(seen.waiters, Math.max(now, seen.time), 0, now))) {
        return owed;
      }
    }
  }

  private static boolean mayWalk(long sinceLastCharge, WalkBudget walks) {
    return walks.allows(WalkBudget.Purpose.BLAME)
        || (sinceLastCharge >= LONG_HOLD_NANOS && walks.allows(WalkBudget.Purpose.LONG_EVENT));
  }

  /** Spaces the next charges by how long it took to find a holder's site. */
  void walkTook(long nanos) {
    gapNanos = Math.max(LEAST_GAP_NANOS, Math.min(LONGEST_GAP_NANOS, GAP_PER_WALK * nanos));
  }

  private Balance current() {
    return Objects.requireNonNull(balance.get());
  }

  private record Balance(int waiters, long time, long owed, long lastCharge) {
    long owedAt(long now) {
      return owed + waiters * Math.max(0, now - time);
    }

    Balance at(long now, int moreWaiters, long forgiven) {
      return new Balance(
          waiters + moreWaiters, Math.max(now, time), owedAt(now) - forgiven, lastCharge);
    }
  }
}
