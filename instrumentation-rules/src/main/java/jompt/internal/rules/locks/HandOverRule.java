package jompt.internal.rules.locks;

import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.locks.Blame;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Receiver;
import jompt.internal.rules.annotations.Rule;

/**
 * A release that wakes a waiter, and so takes the blame for its waiting. The hooks sit beside the
 * system call, where a release that wakes nobody never comes.
 */
@Rule(name = "lock_blame")
public final class HandOverRule {
  private static final String STAMPED = "java.util.concurrent.locks.StampedLock";
  private static final String WAKING = "signalNext";
  private static final String FIRST_STEP = "getAndUnsetStatus";

  private HandOverRule() {}

  @Before(in = Synchronizers.INT, method = WAKING, call = FIRST_STEP, needs = Needs.COUNTS)
  public static void wakes(ThreadRecord thread, @Receiver Object node) {
    wakesWaiterAt(thread, JdkLocks.INT_WAITER, node);
  }

  @Before(in = Synchronizers.LONG, method = WAKING, call = FIRST_STEP, needs = Needs.COUNTS)
  public static void wakesLong(ThreadRecord thread, @Receiver Object node) {
    wakesWaiterAt(thread, JdkLocks.LONG_WAITER, node);
  }

  @Before(in = STAMPED, method = WAKING, call = FIRST_STEP, needs = Needs.COUNTS)
  public static void wakesStamped(ThreadRecord thread, @Receiver Object node) {
    wakesWaiterAt(thread, JdkLocks.STAMPED_WAITER, node);
  }

  @DontInline
  private static void wakesWaiterAt(ThreadRecord thread, long waiterField, Object node) {
    Thread waiter = JdkLocks.waiterOf(node, waiterField);
    ThreadRecord record = waiter == null ? null : thread.model.threads.find(waiter);
    Scope waiting = record == null ? null : record.top();
    // A waiter that has left its node may be waiting for another lock by now.
    if (waiting != null && JdkLocks.waiterOf(node, waiterField) == waiter) {
      Blame.beforeWaking(thread, waiting);
    }
  }

  @After(
      in = {Synchronizers.INT, Synchronizers.LONG, STAMPED},
      method = WAKING,
      call = "unpark",
      needs = Needs.COUNTS)
  public static void woke(ThreadRecord thread) {
    Blame.afterWaking(thread);
  }
}
