package jompt.internal.rules.futures;

import java.util.List;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.Results;
import jompt.internal.model.tasks.TaskKeeping;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.Notes;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import jompt.internal.rules.tasks.JdkStages;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * A {@code CompletableFuture}. An async stage is a task of the pool that runs it.
 *
 * <p>A failure travels down a chain of stages as one exception object, so that object stands for
 * it: it is read when any future of the chain is joined, or any handler is given it.
 */
@Rule(name = "completable_future", target = CompletableFutureRule.FUTURE)
public final class CompletableFutureRule {
  static final String FUTURE = "java.util.concurrent.CompletableFuture";

  private static final Object NO_OUTER_STAGE = new Object();

  private CompletableFutureRule() {}

  @Before(method = {"waitingGet", "timedGet"})
  @Before(
      method = {"join", "get"},
      needs = Needs.TASKS)
  public static @Nullable Scope waits(ThreadRecord thread, @This Object future) {
    return Waits.mayBlock(thread, ThreadState.WAIT_TASKWAIT, future);
  }

  @After(
      method = {"join", "get", "getNow"},
      needs = Needs.TASKS)
  public static void joined(
      ThreadRecord thread, @This Object future, @Thrown @Nullable Throwable thrown) {
    if (thrown == null && JdkStages.resultOf(future) != null) {
      Results.read(thread, future);
    }
  }

  @Before(
      in = {FUTURE + "$AsyncSupply", FUTURE + "$AsyncRun"},
      method = "run",
      needs = Needs.COUNTS)
  @Before(
      in = FUTURE + "$Completion",
      method = {"run", "exec"},
      needs = Needs.COUNTS)
  public static Object runsStage(ThreadRecord thread, @This Object stage) {
    Object outer = thread.runningFuture;
    Object future = JdkStages.futureOf(stage);
    thread.runningFuture = future;
    if (future != null && JdkStages.resultOf(future) != null) {
      // Someone has completed the future already, so the function will not be called.
      Notes.of(thread).endedTask = stage;
      Notes.of(thread).outcome = Outcome.CANCELLED;
    }
    return outer != null ? outer : NO_OUTER_STAGE;
  }

  @After(of = "runsStage")
  public static void ranStage(ThreadRecord thread, @This Object stage, @Entered Object outer) {
    Object future = thread.runningFuture;
    thread.runningFuture = outer == NO_OUTER_STAGE ? null : outer;
    if (future != null && thread.notes instanceof Notes notes && notes.failedFuture == future) {
      notes.failedFuture = null;
      notes.endedTask = stage;
      notes.outcome = Outcome.FAILED;
    }
  }

  @Before(method = "completeThrowable/1", needs = Needs.COUNTS)
  public static void fails(ThreadRecord thread, @This Object future) {
    Notes notes = Notes.of(thread);
    notes.isFailureLate = JdkStages.resultOf(future) != null;
    if (future == thread.runningFuture) {
      notes.failedFuture = future;
    }
  }

  /** A stage whose source is done already fails here too, but without {@code completeThrowable}. */
  @Before(method = "encodeThrowable/1", needs = Needs.COUNTS)
  public static void encodesFailure(ThreadRecord thread, @Arg(0) Throwable thrown) {
    Notes notes = Notes.of(thread);
    Throwable failure = JdkStages.unwrap(thrown);
    if (!notes.isFailureLate) {
      Results.failed(thread, failure, failure, null);
    }
    notes.isFailureLate = false;
  }

  /** Mostly this passes a source's failure on. If the source has none, an action has thrown. */
  @Before(method = "completeThrowable/2", needs = Needs.COUNTS)
  public static void failsAfterSource(
      ThreadRecord thread,
      @This Object future,
      @Arg(0) Throwable thrown,
      @Arg(1) @Nullable Object sourcesResult) {
    if (JdkStages.failureIn(sourcesResult) == null) {
      fails(thread, future);
      encodesFailure(thread, thrown);
    }
  }

  @Before(method = "completeExceptionally", needs = Needs.COUNTS)
  public static void failsByHand(
      ThreadRecord thread, @This Object future, @Arg(0) @Nullable Throwable thrown) {
    if (thrown != null && future == thread.runningFuture) {
      fails(thread, future);
      encodesFailure(thread, thrown);
    }
  }

  @Before(
      method = {"reportJoin", "reportGet", "uniHandle", "uniExceptionally", "uniWhenComplete"},
      needs = Needs.COUNTS)
  public static @Nullable Throwable takesResult(@Arg(0) @Nullable Object result) {
    return JdkStages.failureIn(result);
  }

  @Before(method = "uniComposeExceptionallyStage", needs = Needs.COUNTS)
  @Before(method = "exceptionNow", since = 19, needs = Needs.COUNTS)
  public static @Nullable Throwable takesOwnResult(@Field("result") @Nullable Object result) {
    return JdkStages.failureIn(result);
  }

  @Before(in = FUTURE + "$UniComposeExceptionally", method = "tryFire", needs = Needs.COUNTS)
  public static @Nullable Throwable takesSourcesResult(@This Object stage) {
    List<Object> sources = JdkStages.sourcesOf(stage);
    return sources.isEmpty() ? null : JdkStages.failureIn(JdkStages.resultOf(sources.get(0)));
  }

  @After(of = {"takesResult", "takesOwnResult", "takesSourcesResult"})
  public static void tookFailure(ThreadRecord thread, @Entered Throwable failure) {
    Results.read(thread, failure);
  }

  @After(method = "cancel", needs = Needs.TASKS)
  public static void cancelled(ThreadRecord thread, @Result boolean cancelled) {
    if (cancelled) {
      TaskKeeping.of(thread.model).reportCancellation(thread);
    }
  }
}
