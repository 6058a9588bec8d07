package jompt.internal.rules.tasks;

import static jompt.internal.rules.fields.Fields.MEMORY;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.FutureTask;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Notes;
import jompt.internal.rules.fields.Fields;
import org.jspecify.annotations.Nullable;

/** The JDK's futures, and the wrappers that it puts around the application's functions. */
public final class JdkTasks {
  // ForkJoinTask.status
  private static final int ABNORMAL = 1 << 16;
  private static final int THROWN = 1 << 17;

  // FutureTask.state
  private static final int NORMAL = 2;
  private static final int EXCEPTIONAL = 3;

  private static final int MAX_WRAPPERS = 8;

  private static final long STATUS = Fields.offset(ForkJoinTask.class, "status");
  private static final long STATE = Fields.offset(FutureTask.class, "state");
  private static final long CALLABLE = Fields.offset(FutureTask.class, "callable");

  /**
   * For each wrapper, the fields that may hold what it wraps. Those that a JDK lacks are left out.
   */
  private static final IdentityHashMap<Class<?>, long[]> WRAPPERS =
      wrappers(
          "Executors$RunnableAdapter.task",
          "ForkJoinTask$RunnableExecuteAction.runnable",
          "CompletableFuture$AsyncSupply.fn",
          "CompletableFuture$AsyncRun.fn",
          "CompletableFuture$UniApply.fn",
          "CompletableFuture$UniAccept.fn",
          "CompletableFuture$UniRun.fn",
          "CompletableFuture$UniWhenComplete.fn",
          "CompletableFuture$UniHandle.fn",
          "CompletableFuture$UniCompose.fn",
          "CompletableFuture$UniExceptionally.fn",
          "CompletableFuture$UniComposeExceptionally.fn",
          "CompletableFuture$BiApply.fn",
          "CompletableFuture$BiAccept.fn",
          "CompletableFuture$BiRun.fn",
          "CompletableFuture$OrApply.fn",
          "CompletableFuture$OrAccept.fn",
          "CompletableFuture$OrRun.fn",
          "ForkJoinTask$AdaptedCallable.callable",
          "ForkJoinTask$AdaptedRunnableAction.runnable",
          "ForkJoinTask$AdaptedRunnable.runnable",
          "ForkJoinTask$AdaptedInterruptibleCallable.callable",
          "ForkJoinTask$AdaptedInterruptibleRunnable.runnable",
          "ForkJoinTask$InvokeAnyTask.callable",
          "ForkJoinPool$InvokeAnyTask.callable",
          "ForkJoinTask$CallableWithTimeout.callable",
          "ExecutorCompletionService$QueueingFuture.task",
          "ThreadPerTaskExecutor$TaskRunner.task",
          "StructuredTaskScope$SubtaskImpl.task",
          "StructuredTaskScopeImpl$SubtaskImpl.task",
          "DelayScheduler$ScheduledForkJoinTask.runnable",
          "DelayScheduler$ScheduledForkJoinTask.callable");

  private JdkTasks() {}

  /** Returns the application's own function inside a task, as far as the task still has it. */
  public static Object functionOf(Object task) {
    return isNoWrapper(task) ? task : unwrap(task);
  }

  /**
   * Spares the tiniest tasks a look-up. The JDK's completers are the parts of streams and sorts.
   */
  private static boolean isNoWrapper(Object task) {
    return task instanceof CountedCompleter<?>
        || (task instanceof ForkJoinTask<?> && task.getClass().getClassLoader() != null);
  }

  private static Object unwrap(Object task) {
    Object function = task;
    for (int depth = 0; depth < MAX_WRAPPERS; depth++) {
      Object inner = innerOf(function);
      if (inner == null) {
        break;
      }
      function = inner;
    }
    return function;
  }

  /** Returns what a wrapper wraps, or null. */
  public static @Nullable Object innerOf(Object task) {
    if (task instanceof FutureTask<?>) {
      Object callable = MEMORY.getReference(task, CALLABLE);
      if (callable != null) {
        return callable;
      }
    }
    Class<?> type = task.getClass();
    if (type.getClassLoader() != null) {
      return TaskWrappers.innerOf(task);
    }
    long[] fields = WRAPPERS.get(type);
    for (int i = 0; fields != null && i < fields.length; i++) {
      Object inner = MEMORY.getReference(task, fields[i]);
      if (inner != null) {
        return inner;
      }
    }
    return null;
  }

  /** Returns whether a fork/join task has failed or been cancelled. */
  @ForceInline
  public static boolean hasEndedBadly(ForkJoinTask<?> task) {
    return (MEMORY.getInt(task, STATUS) & ABNORMAL) != 0;
  }

  @ForceInline
  public static boolean isDone(ForkJoinTask<?> task) {
    return MEMORY.getInt(task, STATUS) < 0;
  }

  /**
   * Returns how a fork/join task has ended. One that has not, or not badly, counts as completed.
   */
  public static Outcome outcomeOf(ForkJoinTask<?> task) {
    int status = MEMORY.getInt(task, STATUS);
    return (status & ABNORMAL) == 0
        ? Outcome.COMPLETED
        : (status & THROWN) != 0 ? Outcome.FAILED : Outcome.CANCELLED;
  }

  public static Outcome outcomeOf(FutureTask<?> task) {
    int state = MEMORY.getInt(task, STATE);
    return state <= NORMAL
        ? Outcome.COMPLETED
        : state == EXCEPTIONAL ? Outcome.FAILED : Outcome.CANCELLED;
  }

  /**
   * Returns how a task has ended whose run has just returned, looking into the futures that it
   * wraps.
   */
  public static Outcome outcomeOfRun(ThreadRecord thread, Object task) {
    if (thread.notes instanceof Notes notes && notes.trueOutcome != null) {
      Outcome outcome = notes.trueOutcome;
      notes.trueOutcome = null;
      return outcome;
    }
    Outcome own =
        task instanceof ForkJoinTask<?> forkJoin ? outcomeOf(forkJoin) : Outcome.COMPLETED;
    return own != Outcome.COMPLETED || isNoWrapper(task) ? own : outcomeInside(thread, task);
  }

  private static Outcome outcomeInside(ThreadRecord thread, Object task) {
    Object layer = task;
    for (int depth = 0; layer != null && depth < MAX_WRAPPERS; depth++) {
      if (layer instanceof FutureTask<?> future && outcomeOf(future) != Outcome.COMPLETED) {
        return outcomeOf(future);
      }
      if (thread.notes instanceof Notes notes && notes.endedTask == layer) {
        notes.endedTask = null;
        return notes.outcome;
      }
      layer = innerOf(layer);
    }
    return Outcome.COMPLETED;
  }

  private static IdentityHashMap<Class<?>, long[]> wrappers(String... fields) {
    IdentityHashMap<Class<?>, long[]> present = new IdentityHashMap<>(4 * fields.length);
    for (String field : fields) {
      int dot = field.indexOf('.');
      Class<?> type = Fields.optionalClass(Fields.CONCURRENT + field.substring(0, dot));
      long offset = Fields.optionalOffset(type, field.substring(dot + 1));
      if (type != null && offset >= 0) {
        long[] earlier = present.getOrDefault(type, new long[0]);
        long[] offsets = Arrays.copyOf(earlier, earlier.length + 1);
        offsets[earlier.length] = offset;
        present.put(type, offsets);
      }
    }
    return present;
  }
}
