package jompt.internal.model.locks;

import java.util.List;
import jompt.internal.model.Model;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.sites.Stacks;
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

  /** Call it after the lock is free but before a waiter is woken, who might charge first. */
  public static @Nullable Blame beforeWaking(Model model, Object lock, @Nullable Thread woken) {
    ObjectRecord record = model.objects.find(lock);
    if (record == null || !(record.part() instanceof LockAccount account)) {
      return null;
    }
    long now = model.clock.now();
    ThreadRecord waiter = woken == null ? null : model.threads.find(woken);
    if (waiter != null
        && waiter.top() instanceof ConditionWait wait
        && wait.wokenAt == Clock.NEVER) {
      wait.wokenAt = now;
    }
    long nanos = account.charge(now, model.timesAllWaits);
    return nanos == 0 ? null : new Blame(account, nanos);
  }

  /** Files the blame under the current site. Call it once the waiter is on its way. */
  public void fileUnderHolder(ThreadRecord holder) {
    Series series = seriesHere(holder, Series.Kind.HOLDER, account.series(holder.model.catalog));
    holder.ledger().cell(series).counts[Layout.NANOS] += nanos;
  }

  /** Returns the series of the site where a thread now waits for a lock. */
  static Series waiterSeries(ThreadRecord waiter, Series lock, long now) {
    Series series = waiter.waiterSeries;
    if (series == null
        || series.parent != lock
        || now - waiter.waiterSeriesFoundAt > WAITER_WALK_GAP_NANOS) {
      series = seriesHere(waiter, Series.Kind.WAITER, lock);
      waiter.waiterSeries = series;
      waiter.waiterSeriesFoundAt = now;
    }
    return series;
  }

  private static Series seriesHere(ThreadRecord thread, Series.Kind kind, Series lock) {
    List<Site> frames = Stacks.nearest(Stacks.CALLER_FRAMES);
    return thread.model.catalog.get(
        kind,
        lock,
        "",
        frames.isEmpty() ? List.of(Site.ofClass(thread.group())) : List.copyOf(frames));
  }
}
