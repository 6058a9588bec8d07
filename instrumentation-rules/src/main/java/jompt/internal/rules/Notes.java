package jompt.internal.rules;

import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.threads.ThreadPart;
import jompt.internal.model.threads.ThreadRecord;
import org.jspecify.annotations.Nullable;

/** What the rules remember about one thread from one hook to the next. */
public final class Notes implements ThreadPart {
  /** The task that {@code ThreadPoolExecutor.execute} is taking back from the queue. */
  public @Nullable Object takenBack;

  /** The task that has just ended badly in a way that only its own hook could see, and how. */
  public @Nullable Object endedTask;

  public Outcome outcome = Outcome.COMPLETED;

  /** How the run under way has really ended, where its task will tell otherwise. */
  public @Nullable Outcome trueOutcome;

  /** The future of the running stage, once that stage has failed. */
  public @Nullable Object failedFuture;

  /** Whether the failure that is being encoded comes too late for its future. */
  public boolean isFailureLate;

  /** The task that the application's own handler of rejections is dealing with. */
  public @Nullable Object refusedTask;

  /** The identity hash of the last refusal by an executor that has a thread for each task. */
  public int lastRefusal;

  /** The JDK's own task inside the one that a scheduled pool is about to queue. */
  public @Nullable Object scheduledTask;

  /** The function of the scheduled task that is being cancelled, which the task then forgets. */
  public @Nullable Object cancelledFunction;

  /** What the tasks that are submitted now stand for, if a library has told. */
  public @Nullable Object taskFunction;

  /** What the hooks in libraries remember. */
  public @Nullable Object library;

  /** The task that the next thread to be started is for, and its pool. */
  public @Nullable Object spawnedTask;

  public @Nullable PoolRecord spawningPool;

  /** Whether the worker entered {@code runWorker} after it was rewritten. */
  public boolean inHookedLoop;

  /** The running task of a thread whose run is not wrapped by a hook, and its token. */
  public @Nullable Object unwrappedTask;

  public @Nullable Object unwrappedToken;

  /** Whether the {@code forEachOrdered} task that is completing is a leaf, which has a turn. */
  public boolean completesLeaf;

  @Override
  public boolean isDispensable() {
    return takenBack == null
        && endedTask == null
        && trueOutcome == null
        && failedFuture == null
        && refusedTask == null
        && scheduledTask == null
        && cancelledFunction == null
        && taskFunction == null
        && library == null
        && spawnedTask == null
        && unwrappedTask == null
        && !inHookedLoop;
  }

  public static Notes of(ThreadRecord thread) {
    if (thread.notes instanceof Notes notes) {
      return notes;
    }
    Notes notes = new Notes();
    thread.notes = notes;
    return notes;
  }
}
