package jompt.internal.model.tasks;

import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.objects.TaskKind;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.TaskRecord;
import jompt.internal.model.threads.ThreadRecord;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of tasks. The agent either counts them, with a record for a sample only, or tracks
 * each for the tools. Whatever differs between the two stands in these two implementations.
 */
public sealed interface TaskKeeping permits TaskCounting, TaskTracking {
  /** Returns the way in which a model keeps tasks. It never changes while hooks run. */
  @ForceInline
  static TaskKeeping of(Model model) {
    return model.tracksTasks ? TaskTracking.INSTANCE : TaskCounting.INSTANCE;
  }

  /** Returns whether the submission just counted needs nothing but its origin. */
  boolean needsNoRecord(ThreadRecord thread);

  /** Completes the record of a submission: its region and, if it is to be timed, its time. */
  void place(ThreadRecord thread, ExplicitTask task);

  /** Returns whether tools hear of each task, so that it must be found again by its object. */
  boolean announcesTasks();

  /** Tells the tools of a new task. */
  void announce(ThreadRecord thread, ExplicitTask task, Object function);

  /** Returns a record for a task that begins with none, if it needs one. */
  @Nullable ExplicitTask recordLate(
      ThreadRecord thread, PoolRecord pool, TaskKind kind, Object function);

  /** Reports that a task will never run. */
  void reportDiscard(ThreadRecord thread, ExplicitTask task);

  /** Reports that the current task cancels others. */
  void reportCancellation(ThreadRecord thread);

  /** Returns the record under which the running task's failure is reported. */
  TaskRecord failingTask(ThreadRecord thread, @Nullable Object function);

  /** Returns whether any tool needs to know which task produced which future. */
  boolean linksProducers(Model model);
}
