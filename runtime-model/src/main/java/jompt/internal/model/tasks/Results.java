package jompt.internal.model.tasks;

import jompt.internal.model.evidence.EndedTask;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.TaskRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Callback;
import jompt.ompt.ExceptionCopy;
import org.jspecify.annotations.Nullable;

/** Links a future to the task that produces its outcome, and reports failures and reads. */
public final class Results {
  /** Bounds the chain of tasks that threw one and the same exception object. */
  private static final int MAX_SAME_FAILURE = 64;

  private Results() {}

  public static void link(Model model, Object future, TaskRecord producer) {
    ObjectRecord record = model.objects.recordOf(future);
    if (record != null) {
      record.replacePart(producer);
    }
  }

  public static @Nullable TaskRecord producerOf(Model model, Object future) {
    ObjectRecord record = model.objects.find(future);
    return record != null && record.part() instanceof TaskRecord producer ? producer : null;
  }

  /**
   * Reports that the running task has thrown. Call it before anyone can see the failure.
   *
   * @param holder what holds the failure until it is read, if anything does
   * @param function the task's function, if it is still known
   */
  public static void failed(
      ThreadRecord thread, @Nullable Object holder, Throwable failure, @Nullable Object function) {
    Model model = thread.model;
    TaskRecord task = TaskKeeping.of(model).failingTask(thread, function);
    remember(thread, task, failure, function);
    if (!model.callbacks.wants(Callback.TASK_FAILED)) {
      return;
    }
    if (holder != null) {
      ObjectRecord record = model.objects.recordOf(holder);
      if (record == null) {
        // Its read could not be reported, and the failure would look unobserved.
        return;
      }
      if (holder == failure
          && record.part() instanceof TaskRecord earlier
          && earlier != task
          && chainLength(earlier) < MAX_SAME_FAILURE) {
        task.sameFailure = earlier;
      }
      record.replacePart(task);
    }
    model.callbacks.taskFailed(thread, task, holder, failure);
  }

  /** Keeps the failure for whoever goes on waiting for this task or this thread. */
  private static void remember(
      ThreadRecord thread, TaskRecord task, Throwable failure, @Nullable Object function) {
    Model model = thread.model;
    Object known =
        function == null && task instanceof ExplicitTask explicit && explicit.remains != null
            ? explicit.remains.get()
            : function;
    boolean keepsTask = known != null && model.endedTasks.hasRoomFor(EndedTask.Ending.FAILED);
    ExceptionCopy copy = keepsTask || thread.mayBeMissed ? model.platform.copyOf(failure) : null;
    if (copy != null && thread.mayBeMissed) {
      model.fates.failed(thread.id, thread.name(), copy);
    }
    if (known != null && keepsTask) {
      model.endedTasks.add(
          new EndedTask(known, task.site(), thread.pool), thread.id, EndedTask.Ending.FAILED, copy);
    }
  }

  /** Keeps the exception of which a thread dies, for those who go on waiting for it. */
  public static void threadDies(ThreadRecord thread, Object body, Throwable failure) {
    ExceptionCopy copy = thread.model.platform.copyOf(failure);
    thread.mayBeMissed = true;
    thread.model.fates.failed(thread.id, thread.name(), copy);
    thread.model.endedTasks.add(
        new EndedTask(body, Stacks.siteOf(body.getClass()), thread.pool),
        thread.id,
        EndedTask.Ending.FAILED,
        copy);
  }

  /** Reports that the outcome in a future, or a failure, has been read. */
  public static void read(ThreadRecord thread, Object holder) {
    if (!thread.callbacks.wants(Callback.RESULT_READ)) {
      return;
    }
    TaskRecord producer = producerOf(thread.model, holder);
    for (int reads = 0; producer != null && reads < MAX_SAME_FAILURE; reads++) {
      thread.callbacks.resultRead(thread, producer);
      producer = producer.sameFailure;
    }
  }

  private static int chainLength(TaskRecord first) {
    int length = 0;
    for (TaskRecord task = first;
        task != null && length < MAX_SAME_FAILURE;
        task = task.sameFailure) {
      length++;
    }
    return length;
  }
}
