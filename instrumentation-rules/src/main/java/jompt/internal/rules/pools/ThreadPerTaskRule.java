package jompt.internal.rules.pools;

import java.util.Collection;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.Results;
import jompt.internal.model.tasks.TaskRuns;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.Notes;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Receiver;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import jompt.internal.rules.fields.JdkThreads;
import jompt.internal.rules.fields.PrivateField;
import jompt.internal.rules.tasks.JdkTasks;
import org.jspecify.annotations.Nullable;

/** Executors and scopes that start a thread for each task. {@code ThreadRule} sees the start. */
@Rule(name = "thread_per_task", target = ThreadPerTaskRule.EXECUTOR)
public final class ThreadPerTaskRule {
  static final String EXECUTOR = "java.util.concurrent.ThreadPerTaskExecutor";
  private static final String SCOPE_21 = "java.util.concurrent.StructuredTaskScope";
  private static final String SCOPE_25 = "java.util.concurrent.StructuredTaskScopeImpl";

  private static final PrivateField CONTAINER = PrivateField.of("java.lang.Thread", "container");

  private ThreadPerTaskRule() {}

  @After(method = "<init>", since = 21)
  @After(in = SCOPE_21, method = "<init>/2", since = 21, until = 24)
  @After(in = SCOPE_25, method = "<init>", since = 25)
  public static void created(ThreadRecord thread, @This Object executor) {
    thread.model.pools.watched(thread, executor);
  }

  /** With a common parallelism of 1, {@code CompletableFuture} has such an executor of its own. */
  @After(method = "newThread", call = "newThread", since = 21)
  @After(in = SCOPE_21, method = "fork", call = "newThread", since = 21, until = 24)
  @After(in = SCOPE_25, method = "fork", call = "newThread", since = 25)
  @Before(
      in = "java.util.concurrent.CompletableFuture$ThreadPerTaskExecutor",
      method = "execute",
      until = 24)
  public static void spawns(
      ThreadRecord thread, @This Object executor, @Arg(0) @Nullable Object task) {
    Notes notes = Notes.of(thread);
    notes.spawningPool = thread.model.pools.watched(thread, executor);
    notes.spawnedTask = task;
  }

  /** A task whose thread was never started must not be taken for the next thread's. */
  @After(method = "start", since = 21)
  @After(in = SCOPE_21, method = "fork", since = 21, until = 24)
  @After(in = SCOPE_25, method = "fork", since = 25)
  @After(
      in = "java.util.concurrent.CompletableFuture$ThreadPerTaskExecutor",
      method = "execute",
      until = 24)
  public static void spawned(ThreadRecord thread) {
    Notes.of(thread).spawnedTask = null;
  }

  /** The scope's owner gets the failure from {@code join}, so no future holds it. */
  @After(
      in = SCOPE_21 + "$SubtaskImpl",
      method = "run",
      call = "call",
      since = 21,
      until = 24,
      needs = Needs.COUNTS)
  @After(
      in = SCOPE_25 + "$SubtaskImpl",
      method = "run",
      call = "call",
      since = 25,
      needs = Needs.COUNTS)
  public static void subtaskRan(
      ThreadRecord thread,
      @This Object subtask,
      @Receiver Object function,
      @Thrown @Nullable Throwable failure) {
    if (failure != null) {
      Notes notes = Notes.of(thread);
      notes.endedTask = subtask;
      notes.outcome = Outcome.FAILED;
      Results.failed(thread, null, failure, function);
    }
  }

  /** One form of {@code submit} calls another, so both see the same refusal. */
  @After(
      method = {"execute", "submit"},
      since = 21,
      needs = Needs.COUNTS)
  @DontInline
  public static void mayHaveRefused(
      @This Object executor, @Arg(0) @Nullable Object task, @Thrown @Nullable Throwable thrown) {
    ThreadRecord thread = thrown instanceof RejectedExecutionException ? Hooks.enter() : null;
    if (thread == null) {
      return;
    }
    try {
      Notes notes = Notes.of(thread);
      PoolRecord pool = thread.model.pools.watched(thread, executor);
      if (pool != null && task != null && notes.lastRefusal != System.identityHashCode(thrown)) {
        notes.lastRefusal = System.identityHashCode(thrown);
        PoolTasks.submit(thread, pool, task);
        PoolTasks.discard(thread, pool, task, Outcome.REJECTED);
      }
    } finally {
      thread.busy = false;
    }
  }

  @Before(
      in = EXECUTOR + "$AnyResultHolder",
      method = "completeExceptionally",
      since = 21,
      needs = Needs.COUNTS)
  public static void candidateFails(ThreadRecord thread) {
    PoolTasks.failCurrent(thread, null);
  }

  /** Counts the task of a virtual thread that has had no room for a record, whole, at its end. */
  @DontInline
  public static void countUnwatched(Model model, Thread ended) {
    Object executor = CONTAINER.find(ended);
    PoolRecord pool = executor == null ? null : model.pools.find(executor);
    Object task = pool == null || pool.hidden ? null : JdkThreads.bodyOf(ended);
    if (pool != null && task != null) {
      pool.countOutsideCells(1);
      TaskRuns.endUnwatched(
          model.threads.currentCarrier(),
          pool,
          JdkTasks.functionOf(task),
          task instanceof FutureTask<?> future ? JdkTasks.outcomeOf(future) : Outcome.COMPLETED);
    }
  }

  @Before(
      method = {"invokeAll", "invokeAny"},
      since = 21,
      needs = Needs.COUNTS)
  public static @Nullable Scope invokesAll(
      ThreadRecord thread, @This Object executor, @Arg(0) @Nullable Collection<?> tasks) {
    return PoolLives.sections(thread, executor, true, tasks);
  }

  @Before(
      method = {"awaitTermination", "close"},
      since = 21)
  @Before(in = SCOPE_21, method = "implJoin", since = 21, until = 24)
  @Before(in = SCOPE_25, method = "join", since = 25)
  public static @Nullable Scope drains(ThreadRecord thread, @This Object executor) {
    return Waits.taskgroup(thread, executor);
  }

  @Before(method = "shutdownNow", since = 21, needs = Needs.TASKS)
  public static void stops(ThreadRecord thread, @This Object executor) {
    PoolLives.stopping(thread, executor);
  }

  @After(method = "tryTerminate", since = 21)
  public static void mayHaveTerminated(ThreadRecord thread, @This ExecutorService executor) {
    // The class is the JDK's own, and cannot be extended.
    if (executor.isTerminated()) {
      PoolLives.end(thread, executor);
    }
  }

  @After(in = SCOPE_21, method = "close", since = 21, until = 24)
  @After(in = SCOPE_25, method = "close", since = 25)
  public static void closed(ThreadRecord thread, @This Object scope) {
    PoolLives.end(thread, scope);
  }
}
