package jompt.internal.model.barriers;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Shares a phase's waiting among the parties that had not arrived while it built up.
 *
 * <p>Between two arrivals, every missing party takes an equal part. So all that are still missing
 * owe the same, and each is charged that amount when it comes. Only waiters that block enter, so a
 * phase that merely spins writes nothing here.
 */
final class PhaseAccount {
  private final AtomicReference<@Nullable Balance> balance = new AtomicReference<>();

  boolean isOpen() {
    return balance.get() != null;
  }

  /** Adds a party that has been waiting in {@code phase} since {@code since}. */
  void enter(int phase, long since) {
    while (true) {
      Balance seen = balance.get();
      Balance next;
      if (seen == null || seen.phase - phase < 0) {
        next = new Balance(phase, 1, since, 0, 0);
      } else if (seen.phase == phase) {
        next = seen.with(1, since);
      } else {
        return;
      }
      if (balance.compareAndSet(seen, next)) {
        return;
      }
    }
  }

  /** Takes out a party that stops waiting while its phase goes on. */
  void leave(int phase, long now) {
    Balance seen;
    do {
      seen = balance.get();
      if (seen == null || seen.phase != phase) {
        return;
      }
    } while (!balance.compareAndSet(seen, seen.with(-1, now)));
  }

  /**
   * Returns what a party owes that arrives while {@code missing} parties, itself included, have
   * not.
   */
  long arrive(int phase, int missing, long now) {
    while (true) {
      Balance seen = balance.get();
      if (seen == null) {
        return 0;
      }
      if (seen.phase != phase) {
        // A waiter entered just after its phase had advanced.
        if (seen.phase - phase < 0) {
          balance.compareAndSet(seen, null);
        }
        return 0;
      }
      Balance current = seen.with(0, now);
      long owed = current.owedByEach + current.unshared / Math.max(1, missing);
      if (balance.compareAndSet(seen, new Balance(phase, current.waiters, current.time, 0, owed))) {
        return owed;
      }
    }
  }

  /** Forgets a phase's waiting, but not that of a party which is in the next one already. */
  void close(int phase) {
    Balance seen;
    do {
      seen = balance.get();
    } while (seen != null && seen.phase - phase <= 0 && !balance.compareAndSet(seen, null));
  }

  private record Balance(int phase, int waiters, long time, long unshared, long owedByEach) {
    Balance with(int moreWaiters, long now) {
      return new Balance(
          phase,
          waiters + moreWaiters,
          Math.max(now, time),
          unshared + waiters * Math.max(0, now - time),
          owedByEach);
    }
  }
}
