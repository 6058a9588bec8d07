package jompt.internal.rules.pools;

import static jompt.internal.rules.fields.Fields.MEMORY;

import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import jompt.internal.rules.fields.Fields;
import org.jspecify.annotations.Nullable;

/** The delayed and periodic tasks that a {@code ForkJoinPool} can run from JDK 25 on. */
@Rule(name = "fork_join_schedule", target = "java.util.concurrent.ForkJoinPool", since = 25)
public final class ForkJoinScheduleRule {
  private static final String TASK = "java.util.concurrent.DelayScheduler$ScheduledForkJoinTask";
  private static final long IMMEDIATE = Fields.offset(Fields.requiredClass(TASK), "isImmediate");
  private static final long NEXT_DELAY = Fields.offset(Fields.requiredClass(TASK), "nextDelay");

  private ForkJoinScheduleRule() {}

  /** An immediate task is a time-out of the JDK's own, which no worker runs. */
  @Before(method = "scheduleDelayedTask", needs = Needs.COUNTS)
  public static @Nullable Object schedules(
      ThreadRecord thread, @This Object executor, @Arg(0) Object task) {
    PoolRecord pool =
        MEMORY.getBoolean(task, IMMEDIATE) ? null : thread.model.pools.watched(thread, executor);
    if (pool == null) {
      return null;
    }
    PoolTasks.schedule(
        thread,
        pool,
        task,
        ((Delayed) task).getDelay(TimeUnit.NANOSECONDS),
        MEMORY.getLong(task, NEXT_DELAY) != 0);
    return task;
  }

  @After(of = "schedules")
  public static void scheduled(
      ThreadRecord thread,
      @This Object executor,
      @Entered Object task,
      @Thrown @Nullable Throwable refusal) {
    ForkJoinPoolRule.submitted(thread, executor, task, refusal);
  }

  @Before(in = TASK, method = "postExec", call = "pend", needs = Needs.COUNTS)
  public static void repeats(
      ThreadRecord thread, @This Object task, @Field("pool") @Nullable Object executor) {
    if (executor != null) {
      schedules(thread, executor, task);
    }
  }
}
