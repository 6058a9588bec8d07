package jompt.internal.rules.pools;

import java.util.Collection;
import java.util.concurrent.ExecutorService;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.Results;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.Notes;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Receiver;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import org.jspecify.annotations.Nullable;

/** Executors and scopes that start a thread for each task. {@code ThreadRule} sees the start. */
@Rule(name = "thread_per_task", target = "java.util.concurrent.ThreadPerTaskExecutor")
public final class ThreadPerTaskRule {
  private static final String SCOPE_21 = "java.util.concurrent.StructuredTaskScope";
  private static final String SCOPE_25 = "java.util.concurrent.StructuredTaskScopeImpl";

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

  @Before(
      method = {"invokeAll", "invokeAny"},
      since = 21,
      needs = Needs.COUNTS)
  public static @Nullable Scope invokesAll(
      ThreadRecord thread, @This Object executor, @Arg(0) @Nullable Collection<?> tasks) {
    return Pools.sections(thread, executor, true, tasks);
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
    Pools.stopping(thread, executor);
  }

  @After(method = "tryTerminate", since = 21)
  public static void mayHaveTerminated(ThreadRecord thread, @This ExecutorService executor) {
    Pools.endIfTerminated(thread, executor);
  }

  @After(in = SCOPE_21, method = "close", since = 21, until = 24)
  @After(in = SCOPE_25, method = "close", since = 25)
  public static void closed(ThreadRecord thread, @This Object scope) {
    Pools.end(thread, scope);
  }
}
