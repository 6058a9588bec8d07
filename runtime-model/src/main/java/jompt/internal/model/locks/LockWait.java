package jompt.internal.model.locks;

import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.internal.model.waits.Waits;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** A thread that has found a lock taken. */
public final class LockWait extends Wait {
  /** Null if the lock is not counted. */
  final @Nullable LockAccount account;

  private @Nullable Series waiterSeries;
  private long parkedAt = Clock.NEVER;
  private boolean acquired;

  private LockWait(ThreadRecord thread, Object lock, @Nullable LockAccount account) {
    super(thread, ThreadState.WAIT_LOCK, lock, null, false);
    this.account = account;
  }

  /** Begins the wait, unless it is part of another. */
  @DontInline
  public static @Nullable LockWait begin(ThreadRecord thread, Object lock) {
    Waits.openDeferred(thread);
    if (thread.top instanceof Wait wait) {
      if (wait instanceof ConditionWait condition) {
        condition.reacquires();
      }
      return null;
    }
    LockAccount account = accountOf(thread, lock);
    if (account != null) {
      // Name the lock now, because later this thread will hold it.
      account.series(thread.model);
    }
    return thread.push(new LockWait(thread, lock, account));
  }

  static @Nullable LockAccount accountOf(ThreadRecord thread, Object lock) {
    if (!thread.model.counts) {
      return null;
    }
    ObjectRecord record = thread.model.objects.recordOrStandIn(thread, lock);
    return record.internal ? null : LockAccount.of(record);
  }

  /** Ends the wait. One that gave up is blamed on nobody, since no holder has let go. */
  @DontInline
  public void finish(boolean gotLock) {
    acquired = gotLock;
    close();
  }

  @Override
  public @Nullable Series contendedSeries() {
    return account == null ? null : account.seriesIfNamed();
  }

  @Override
  public void blocks() {
    super.blocks();
    if (account != null && parkedAt == Clock.NEVER) {
      long now = thread.time.since();
      account.enter(now);
      parkedAt = now;
      waiterSeries = Blame.waiterSeries(thread, account, now);
    }
  }

  @Override
  protected void end() {
    if (account == null) {
      return;
    }
    if (parkedAt != Clock.NEVER) {
      account.leave(thread.time.since(), acquired ? Clock.NEVER : parkedAt);
    }
    Series lock = account.series(thread.model);
    addTo(lock);
    Series site = waiterSeries != null ? waiterSeries : Locking.of(thread).waiterSeries;
    if (site != null && site.parent == lock) {
      thread.ledger().cell(site).counts[Layout.NANOS] += nanos();
    }
  }
}
