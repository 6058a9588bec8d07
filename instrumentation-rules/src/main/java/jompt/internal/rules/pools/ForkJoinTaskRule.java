package jompt.internal.rules.pools;

import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.Model;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Batch;
import jompt.internal.model.tasks.Origin;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.Results;
import jompt.internal.model.tasks.TaskRecord;
import jompt.internal.model.tasks.TaskRuns;
import jompt.internal.model.teams.Member;
import jompt.internal.model.teams.Teams;
import jompt.internal.model.threads.RuntimeScope;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Receiver;
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.jdk.JdkTasks;
import jompt.internal.rules.jdk.TaskStore;
import jompt.ompt.Callback;
import jompt.ompt.Invoker;
import jompt.ompt.Region;
import org.jspecify.annotations.Nullable;

/** A {@code ForkJoinTask}: forked, run, joined, failed or cancelled. */
@Rule(name = "fork_join", target = "java.util.concurrent.ForkJoinTask")
public final class ForkJoinTaskRule {
  private static final String COMPLETER = "java.util.concurrent.CountedCompleter";

  private ForkJoinTaskRule() {}

  @ForceInline
  public static boolean forksQuickly(@This ForkJoinTask<?> task) {
    return TaskStore.tryFork(task);
  }

  @DontInline
  @Before(method = "fork", unless = "forksQuickly", needs = Needs.COUNTS)
  public static void forks(ThreadRecord thread, @This Object task) {
    PoolRecord pool = poolOfForks(thread);
    if (pool != null) {
      PoolTasks.submit(thread, pool, task);
    }
  }

  private static @Nullable PoolRecord poolOfForks(ThreadRecord thread) {
    return thread.thread instanceof ForkJoinWorkerThread
        ? thread.pool
        : thread.model.pools.watched(thread, ForkJoinPool.commonPool());
  }

  @Before(method = "fork", needs = Needs.TASKS)
  public static void toolForks(@This Object task) {
    ThreadRecord known = Hooks.peek();
    if (known != null && !known.isMuted()) {
      return;
    }
    ForkJoinPool own = ForkJoinTask.getPool();
    PoolTasks.markIfByTool(own != null ? own : ForkJoinPool.commonPool(), task);
  }

  @ForceInline
  public static @Nullable Object runsQuickly(@This ForkJoinTask<?> task) {
    return TaskStore.tryBegin(task);
  }

  @DontInline
  @Before(method = "doExec", unless = "runsQuickly", needs = Needs.COUNTS)
  public static @Nullable Object runs(ThreadRecord thread, @This ForkJoinTask<?> task) {
    Object submission = TaskStore.take(thread.model, task);
    boolean tracked = thread.model.tracksTasks;
    Scope root = JdkTasks.isDone(task) ? null : Teams.beginRoot(thread, task);
    // What a worker runs from its own loop was queued, though perhaps before the agent came.
    boolean queued =
        submission != null
            || (tracked && thread.thread instanceof ForkJoinWorkerThread && Teams.isAtRest(thread));
    PoolRecord pool = queued ? PoolTasks.poolOf(thread, submission) : null;
    Object token = null;
    if (pool != null) {
      token = PoolTasks.begin(thread, pool, task, submission);
    } else if (tracked && root == null && !JdkTasks.isDone(task)) {
      token = TaskRuns.beginUndeferred(thread, JdkTasks.functionOf(task), true);
      TaskStore.keep(thread.model, task, thread.top.task);
    }
    return root != null ? root : token;
  }

  @ForceInline
  public static boolean ranQuickly(@This ForkJoinTask<?> task, @Entered Object token) {
    return token instanceof Batch batch
        && batch.isOf(task)
        && !JdkTasks.hasEndedBadly(task)
        && batch.tryComplete();
  }

  @DontInline
  @After(of = "runs", unless = "ranQuickly")
  public static void ran(ThreadRecord thread, @This ForkJoinTask<?> task, @Entered Object token) {
    TaskRuns.end(thread, token, JdkTasks.outcomeOfRun(thread, task));
  }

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
    PoolRecord pool = poolOfForks(thread);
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
        && Results.linksProducers(thread.model)) {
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

  @Before(method = "doExec", call = "trySetException", until = 21, needs = Needs.COUNTS)
  @Before(method = "trySetException", since = 22, needs = Needs.COUNTS)
  public static void fails(
      ThreadRecord thread, @This ForkJoinTask<?> task, @Arg(0) Throwable failure) {
    // A completer passes its failure up, and what execute() has wrapped goes to the thread's
    // handler.
    boolean passedOn =
        (task instanceof CountedCompleter<?> completer && completer.getCompleter() != null)
            || task.getClass()
                .getName()
                .equals("java.util.concurrent.ForkJoinTask$RunnableExecuteAction");
    if (!JdkTasks.isDone(task)) {
      Results.failed(thread, passedOn ? null : task, failure, JdkTasks.functionOf(task));
    }
  }

  @Before(method = "getThrowableException", until = 21, needs = Needs.COUNTS)
  @Before(method = "getException/1", since = 22, needs = Needs.COUNTS)
  public static void readsFailure(ThreadRecord thread, @This ForkJoinTask<?> task) {
    if (JdkTasks.outcomeOf(task) == Outcome.FAILED) {
      Results.read(thread, task);
    }
  }

  @Before(method = "trySetCancelled", needs = Needs.COUNTS)
  public static boolean cancels(@This ForkJoinTask<?> task) {
    return JdkTasks.isDone(task);
  }

  @After(of = "cancels")
  public static void cancelled(
      ThreadRecord thread, @This ForkJoinTask<?> task, @Entered boolean wasDone) {
    if (!wasDone && JdkTasks.outcomeOf(task) == Outcome.CANCELLED) {
      PoolTasks.cancelled(thread, task);
    }
    if (TaskStore.peek(thread.model, task) instanceof Origin origin && origin.pool.stopping) {
      // The pool has taken it from its queue, so no run will count it.
      leftQueue(thread, task);
    }
  }

  @After(method = "tryUnfork", needs = Needs.COUNTS)
  public static void unforked(ThreadRecord thread, @This Object task, @Result boolean unforked) {
    if (unforked) {
      leftQueue(thread, task);
    }
  }

  private static void leftQueue(ThreadRecord thread, Object task) {
    Object submission = TaskStore.take(thread.model, task);
    PoolRecord pool = submission == null ? null : PoolTasks.poolOf(thread, submission);
    if (pool != null) {
      PoolTasks.discard(thread, pool, task, submission, Outcome.CANCELLED);
    }
  }

  @Before(
      in = COMPLETER,
      method = "tryComplete",
      call = "weakCompareAndSetPendingCount",
      needs = Needs.TASKS)
  public static void countsDown(ThreadRecord thread, @Receiver Object completer) {
    count(thread, completer, false);
  }

  @Before(in = COMPLETER, method = "tryComplete", call = "onCompletion", needs = Needs.TASKS)
  public static void completes(ThreadRecord thread, @Receiver Object completer) {
    count(thread, completer, true);
  }

  private static void count(ThreadRecord thread, Object completer, boolean last) {
    Model model = thread.model;
    if (model.callbacks.wants(Callback.COMPLETER_COUNT)) {
      model.callbacks.completerCount(thread, model.objects.waitIdOf(completer).value(), last);
    }
  }
}
