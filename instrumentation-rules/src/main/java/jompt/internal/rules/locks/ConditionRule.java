package jompt.internal.rules.locks;

import jompt.internal.model.locks.ConditionWait;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import org.jspecify.annotations.Nullable;

/** The {@code Condition} of any lock that is built on the JDK's synchronizers. */
@Rule(name = "condition")
public final class ConditionRule {
  private ConditionRule() {}

  @Before(
      in = {Synchronizers.INT + "$ConditionObject", Synchronizers.LONG + "$ConditionObject"},
      method = {"await", "awaitNanos", "awaitUntil", "awaitUninterruptibly"})
  public static @Nullable Scope awaits(
      ThreadRecord thread, @This Object condition, @Field("this$0") Object lock) {
    return ConditionWait.begin(thread, condition, lock);
  }

  @Before(in = Synchronizers.INT, method = "enqueue")
  public static void signals(ThreadRecord thread, @Arg(0) @Nullable Object node) {
    signal(thread, JdkLocks.INT_WAITER, node);
  }

  @Before(in = Synchronizers.LONG, method = "enqueue")
  public static void signalsLong(ThreadRecord thread, @Arg(0) @Nullable Object node) {
    signal(thread, JdkLocks.LONG_WAITER, node);
  }

  private static void signal(ThreadRecord thread, long waiterField, @Nullable Object node) {
    Thread waiter = node == null ? null : JdkLocks.waiterOf(node, waiterField);
    if (waiter != null) {
      ConditionWait.signal(thread, waiter);
    }
  }
}
