package jompt.internal.rules.pools;

import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Results;
import jompt.internal.model.tasks.TaskKeeping;
import jompt.internal.model.teams.Teams;
import jompt.internal.model.threads.Member;
import jompt.internal.model.threads.RuntimeScope;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.TaskRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.tasks.JdkTasks;
import jompt.internal.rules.tasks.TaskStore;
import jompt.ompt.Invoker;
import jompt.ompt.Region;
import org.jspecify.annotations.Nullable;

/** A {@code ForkJoinTask} that is invoked or joined. */
@Rule(name = "fork_join", target = "java.util.concurrent.ForkJoinTask")
public final class ForkJoinWaitRule {
  private ForkJoinWaitRule() {}

  /** A task that has completed in its own run leaves {@code invoke} nothing to wait for. */
  @Before(method = "invoke", call = "join", since = 22, needs = Needs.TASKS)
  public static @Nullable Scope joinsItself(ThreadRecord thread, @This ForkJoinTask<?> task) {
    return JdkTasks.isDone(task) ? RuntimeScope.open(thread) : null;
  }

  @Before(
      method = {"invoke", "quietlyInvoke"},
      needs = Needs.COUNTS)
  public static @Nullable Scope invokes(ThreadRecord thread, @This ForkJoinTask<?> task) {
    boolean rootCompleter =
        task instanceof CountedCompleter<?> completer && completer.getCompleter() == null;
    if (!rootCompleter
        && (thread.thread instanceof ForkJoinWorkerThread || isInForkJoinRegion(thread))) {
      return null;
    }
    PoolRecord pool = ForkJoinTaskRule.poolOfForks(thread);
    Region.Kind kind =
        task.getClass().getName().startsWith("java.util.stream.")
            ? Region.Kind.STREAM
            : Region.Kind.FORK_JOIN;
    return pool == null ? null : Teams.openForkJoin(thread, kind, Invoker.PROGRAM, pool, task);
  }

  private static boolean isInForkJoinRegion(ThreadRecord thread) {
    Member member = thread.top.member;
    return member != null
        && member.team.pool != null
        && member.team.pool.get() instanceof ForkJoinPool;
  }

  /** Without tracking, a join becomes a wait only if it parks, which {@code ParkRule} sees. */
  @Before(
      method = {"join", "get", "quietlyJoin"},
      needs = Needs.TASKS)
  @Before(method = "quietlyJoinUninterruptibly", since = 19, needs = Needs.TASKS)
  public static @Nullable Scope joins(ThreadRecord thread, @This Object task) {
    return Waits.forkJoinTaskwait(thread, task);
  }

  @After(
      method = {"join", "get", "quietlyJoin"},
      needs = Needs.TASKS)
  @After(
      method = {"invoke", "quietlyInvoke"},
      until = 21,
      needs = Needs.TASKS)
  @After(method = "quietlyInvoke", since = 22, needs = Needs.TASKS)
  public static void joined(ThreadRecord thread, @This ForkJoinTask<?> task) {
    if (JdkTasks.isDone(task)
        && !JdkTasks.hasEndedBadly(task)
        && TaskKeeping.of(thread.model).linksProducers(thread.model)) {
      TaskRecord producer = TaskStore.kept(thread.model, task);
      if (producer != null) {
        thread.callbacks.resultRead(thread, producer);
      } else {
        Results.read(thread, task);
        // Without the field, a table would keep every task until it is collected.
        thread.model.objects.forget(task);
      }
    }
  }

  @Before(
      method = {"invokeAll", "helpQuiesce"},
      needs = Needs.TASKS)
  public static @Nullable Scope invokesAll(ThreadRecord thread) {
    return Waits.taskgroup(thread, thread.top.task);
  }
}
