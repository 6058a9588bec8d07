package jompt.internal.model.locks;

import java.util.List;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** Waiting that a holder has just taken on, and is yet to be filed under its site. */
public final class Blame {
  /** A thread that keeps waiting for one lock looks for its own site no more often than this. */
  private static final long WAITER_WALK_GAP_NANOS = 2_000_000;

  private final LockAccount account;
  private final long nanos;

  private Blame(LockAccount account, long nanos) {
    this.account = account;
    this.nanos = nanos;
  }

  /** Call it after the lock is free but before its waiter is woken, who might charge first. */
  public static void beforeWaking(ThreadRecord holder, Scope waiting) {
    // A waiter that gives up wakes the next one, but has held nothing.
    LockAccount account = holder.top instanceof LockWait ? null : accountOf(waiting);
    if (account == null) {
      return;
    }
    long now = holder.clock.now();
    if (waiting instanceof ConditionWait wait) {
      wait.woken(now);
    }
    long nanos = account.charge(now, holder.model.timesAllWaits, holder.model.walks);
    Locking.of(holder).blame = nanos == 0 ? null : new Blame(account, nanos);
  }

  private static @Nullable LockAccount accountOf(Scope waiting) {
    return waiting instanceof LockWait wait
        ? wait.account
        : waiting instanceof ConditionWait wait ? wait.account : null;
  }

  /** Files the blame under the current site. Call it once the waiter is on its way. */
  public static void afterWaking(ThreadRecord holder) {
    Blame blame = Locking.of(holder).blame;
    if (blame != null) {
      Locking.of(holder).blame = null;
      Series lock = blame.account.series(holder.model);
      long start = holder.clock.now();
      Series site = seriesHere(holder, Series.Kind.HOLDER, lock);
      blame.account.walkTook(holder.clock.now() - start);
      holder.ledger().cell(site).counts[Layout.NANOS] += blame.nanos;
    }
  }

  /** Returns the series of the site where a thread now waits for a lock, which it does not hold. */
  static @Nullable Series waiterSeries(ThreadRecord waiter, LockAccount account, long now) {
    Series lock = account.series(waiter.model);
    Series series = Locking.of(waiter).waiterSeries;
    boolean isOfThisLock = series != null && series.parent == lock;
    if (isOfThisLock && now - Locking.of(waiter).waiterSeriesFoundAt <= WAITER_WALK_GAP_NANOS) {
      return series;
    }
    if (!waiter.model.walks.allows(
        account.lastWaiterSeries == null ? WalkBudget.Purpose.NAME : WalkBudget.Purpose.WAITER)) {
      return isOfThisLock ? series : account.lastWaiterSeries;
    }
    series = seriesHere(waiter, Series.Kind.WAITER, lock);
    Locking.of(waiter).waiterSeries = series;
    Locking.of(waiter).waiterSeriesFoundAt = now;
    account.lastWaiterSeries = series;
    return series;
  }

  public static Series seriesHere(ThreadRecord thread, Series.Kind kind, Series lock) {
    List<Site> frames = Stacks.application(Stacks.CALLER_FRAMES);
    return thread.model.catalog.get(
        kind, lock, "", frames.isEmpty() ? List.of(Site.ofClass(thread.group())) : frames);
  }
}
