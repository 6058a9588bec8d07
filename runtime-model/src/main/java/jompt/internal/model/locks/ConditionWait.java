package jompt.internal.model.locks;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.internal.model.waits.Waits;
import jompt.ompt.Callback;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * A thread in {@code Condition.await} or {@code Object.wait}.
 *
 * <p>From the signal on it waits for the lock. Every signalled thread does so for as long as waking
 * takes, which is no contention. So all that counts as contended is the time until a holder woke
 * it, if that was a millisecond or more, and the time after it had to park again.
 */
public final class ConditionWait extends Wait {
  private static final AtomicIntegerFieldUpdater<ConditionWait> IN_ACCOUNT =
      AtomicIntegerFieldUpdater.newUpdater(ConditionWait.class, "inAccount");

  private final Object lock;

  /** The holds that were given up, if mutexes are reported. */
  private final Mutexes.@Nullable Suspended holds;

  // Written by the signaller, who holds the lock, or by the waiter if there was no signal.
  @Nullable LockAccount account;
  private volatile long signalledAt = Clock.NEVER;

  /** When a holder first woke this thread. */
  private volatile long wokenAt = Clock.NEVER;

  /** 1 while this thread's waiting builds up in the lock's account. A waker may end that too. */
  @SuppressWarnings("UnusedVariable") // IN_ACCOUNT reads it.
  private volatile int inAccount;

  private boolean reacquiring;
  private @Nullable Series waiterSeries;
  private volatile long parkedAgainAt = Clock.NEVER;

  private ConditionWait(
      ThreadRecord thread,
      Object condition,
      Object lock,
      Mutexes.@Nullable Suspended holds,
      boolean blocks) {
    super(thread, ThreadState.WAIT_CONDITION, condition, null, blocks);
    this.lock = lock;
    this.holds = holds;
  }

  /** Begins the wait, unless it is part of another. A monitor is its own condition. */
  @DontInline
  public static @Nullable Scope begin(ThreadRecord thread, Object condition, Object lock) {
    if (Waits.isWaiting(thread)) {
      return condition == lock ? Waits.blocks(thread, ThreadState.WAIT_CONDITION, lock) : null;
    }
    Nestings.willReacquire(thread, lock);
    thread.mayBeMissed = true;
    return thread.push(
        new ConditionWait(thread, condition, lock, Mutexes.suspend(thread, lock), true));
  }

  /** Notes that {@code signaller}, who holds the lock, moves a waiter into the lock's queue. */
  @DontInline
  public static void signal(ThreadRecord signaller, Thread waiter) {
    ThreadRecord record = signaller.model.threads.find(waiter);
    if (record != null && record.top() instanceof ConditionWait wait) {
      Object condition = wait.awaitedObject();
      wait.queueForLock(signaller);
      if (wait.account != null) {
        wait.account.noteSignal(condition, signaller.id, record.id);
        signaller.mayBeMissed = true;
      }
    }
  }

  private void queueForLock(ThreadRecord current) {
    if (signalledAt != Clock.NEVER) {
      return;
    }
    long now = thread.clock.now();
    account = LockWait.accountOf(current, lock);
    enterAccount(now);
    signalledAt = now;
  }

  private void enterAccount(long now) {
    if (account != null && IN_ACCOUNT.compareAndSet(this, 0, 1)) {
      account.enter(now);
    }
  }

  private void leaveAccount(long now, long blamelessSince) {
    if (account != null && IN_ACCOUNT.compareAndSet(this, 1, 0)) {
      account.leave(now, blamelessSince);
    }
  }

  /**
   * Notes that a holder wakes this thread. The time that it then needs to run is nobody's fault.
   */
  void woken(long now) {
    if (wokenAt == Clock.NEVER) {
      wokenAt = now;
      if (parkedAgainAt == Clock.NEVER) {
        leaveAccount(
            now, now - signalledAt >= LockAccount.HAND_OVER_NANOS ? Clock.NEVER : signalledAt);
      }
    }
  }

  void reacquires() {
    reacquiring = true;
    if (queuedNanos() > 0) {
      findSite();
    }
  }

  /** Once the wait is over this thread holds the lock, and a walk would hold the others up. */
  private void findSite() {
    if (account != null && waiterSeries == null) {
      waiterSeries = Blame.waiterSeries(thread, account, thread.clock.now());
    }
  }

  /** Returns for how long a holder left this thread in the lock's queue, if that was contention. */
  private long queuedNanos() {
    return wokenAt < parkedAgainAt && wokenAt - signalledAt >= LockAccount.HAND_OVER_NANOS
        ? wokenAt - signalledAt
        : 0;
  }

  @Override
  public @Nullable Series contendedSeries() {
    return account == null || changesAt() == Clock.NEVER ? null : account.seriesIfNamed();
  }

  @Override
  public void blocks() {
    if (reacquiring && parkedAgainAt == Clock.NEVER) {
      parkedAgainAt = thread.clock.now();
      queueForLock(thread);
      enterAccount(parkedAgainAt);
      findSite();
      if (thread.callbacks.wants(Callback.WAIT)) {
        report(info());
      }
    }
  }

  @Override
  public long changesAt() {
    return signalledAt;
  }

  @Override
  public ThreadState laterState() {
    return ThreadState.WAIT_LOCK;
  }

  @Override
  protected Object laterObject() {
    return lock;
  }

  @Override
  protected void end() {
    long start = signalledAt;
    if (start != Clock.NEVER && account != null) {
      settle(account, start, thread.time.since());
    }
    if (holds != null) {
      Mutexes.restore(thread, holds);
    }
  }

  private void settle(LockAccount entered, long start, long now) {
    long contended = queuedNanos() + (parkedAgainAt == Clock.NEVER ? 0 : now - parkedAgainAt);
    // One that was woken first has been out of the account until it parked again.
    leaveAccount(now, wokenAt < parkedAgainAt ? Clock.NEVER : start + contended);
    Series lockSeries = entered.seriesIfNamed();
    if (contended > 0 && lockSeries != null) {
      thread.ledger().cell(lockSeries).addTimed(Layout.TIME, contended);
      if (waiterSeries != null) {
        thread.ledger().cell(waiterSeries).counts[Layout.NANOS] += contended;
      }
    }
  }
}
