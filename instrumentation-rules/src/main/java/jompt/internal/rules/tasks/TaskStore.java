package jompt.internal.rules.tasks;

import static jompt.internal.rules.fields.Fields.MEMORY;

import java.util.concurrent.ForkJoinTask;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.tables.WeakEntry;
import jompt.internal.model.tasks.Batch;
import jompt.internal.model.tasks.ExplicitTask;
import jompt.internal.model.tasks.Origin;
import jompt.internal.model.tasks.Stamps;
import jompt.internal.model.tasks.SubmissionBatch;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.TaskRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.fields.Fields;
import jompt.internal.rules.fields.Headers;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a task's submission from when it is queued until it runs.
 *
 * <p>A {@code ForkJoinTask} has a field for that, and one for its short form (see {@link Stamps}),
 * if the agent was there when the class was loaded. The pool's own queue orders the write before
 * the read. While tasks are tracked the record stays after the run, as the task's wait id and the
 * producer of its result. Other tasks use a table.
 */
public final class TaskStore {
  public static final String FIELD_NAME = "jompt$submission";
  public static final String STAMP_NAME = "jompt$stamp";

  private static final long FIELD = Fields.optionalOffset(ForkJoinTask.class, FIELD_NAME);
  private static final long STAMP = Fields.optionalOffset(ForkJoinTask.class, STAMP_NAME);

  private TaskStore() {}

  private static boolean hasField(Object task) {
    return FIELD >= 0 && task instanceof ForkJoinTask<?>;
  }

  /**
   * Counts a fork, or a worker's submission to its own pool, and stamps the task, if that is all to
   * do.
   */
  @ForceInline
  public static boolean tryFork(ForkJoinTask<?> task) {
    ThreadRecord thread = STAMP < 0 ? null : Hooks.peek();
    long stamp = thread == null ? Stamps.NONE : SubmissionBatch.tryFork(thread);
    if (stamp != Stamps.NONE) {
      MEMORY.putLong(task, STAMP, stamp);
    }
    return stamp != Stamps.NONE;
  }

  /** Takes a task's stamp and begins its run, if nothing else needs doing. */
  @ForceInline
  public static @Nullable Batch tryBegin(ForkJoinTask<?> task) {
    long stamp = STAMP < 0 ? Stamps.NONE : MEMORY.getLong(task, STAMP);
    ThreadRecord thread = stamp == Stamps.NONE || JdkTasks.isDone(task) ? null : Hooks.peek();
    Batch batch = thread == null ? null : Batch.tryBegin(thread, stamp, task);
    if (batch != null) {
      MEMORY.putLong(task, STAMP, Stamps.NONE);
    }
    return batch;
  }

  /** Returns whether there was room. */
  public static boolean put(Model model, Object task, Object submission) {
    if (!hasField(task)) {
      return WeakEntry.canHold(task) && model.submissions.add(task, submission);
    }
    MEMORY.putLong(task, STAMP, Stamps.NONE);
    if (submission instanceof TaskRecord record && model.tracksTasks) {
      keep(model, task, record);
    } else {
      MEMORY.putReference(task, FIELD, submission);
    }
    return true;
  }

  /** Notes a submission that has no record, for a task that may have other submissions with one. */
  public static void putUnrecorded(Model model, Object task) {
    if (Headers.mayHaveHash(task)) {
      model.submissions.addUnrecorded(task);
    }
  }

  /** Leaves a record in a task that has the field, and returns whether it has. */
  public static boolean keep(Model model, Object task, TaskRecord record) {
    if (!hasField(task)) {
      return false;
    }
    if (own(model, MEMORY.getReference(task, FIELD)) instanceof TaskRecord earlier) {
      record.waitId = earlier.waitId;
    }
    MEMORY.putReferenceRelease(task, FIELD, record);
    return true;
  }

  /** Returns a task's submission, or the record that it has kept. */
  public static @Nullable Object peek(Model model, Object task) {
    if (!hasField(task)) {
      return Headers.mayHaveHash(task) ? model.submissions.peek(task) : null;
    }
    Origin stamped = stamped(model, task);
    return stamped != null ? stamped : own(model, MEMORY.getReferenceAcquire(task, FIELD));
  }

  /** Returns the record of a task's latest run, if the task has kept it. */
  public static @Nullable TaskRecord kept(Model model, Object task) {
    return hasField(task) && peek(model, task) instanceof TaskRecord record && record.isExplicit()
        ? record
        : null;
  }

  /** Returns a task's submission, which it then no longer has. */
  public static @Nullable Object take(Model model, Object task) {
    if (!hasField(task)) {
      return Headers.mayHaveHash(task) ? model.submissions.take(task) : null;
    }
    Origin stamped = stamped(model, task);
    MEMORY.putLong(task, STAMP, Stamps.NONE);
    if (stamped != null) {
      return stamped;
    }
    Object submission = MEMORY.getReference(task, FIELD);
    if (submission instanceof TaskRecord record && model.tracksTasks) {
      return record instanceof ExplicitTask submitted
              && (submitted.isPending() || submitted.isDiscarded())
          ? own(model, record)
          : null;
    }
    if (submission != null) {
      MEMORY.putReference(task, FIELD, null);
    }
    return own(model, submission);
  }

  private static @Nullable Origin stamped(Model model, Object task) {
    long stamp = MEMORY.getLong(task, STAMP);
    return stamp == Stamps.NONE ? null : Stamps.originOf(model, stamp);
  }

  public static @Nullable WaitId waitIdOf(Model model, Object task) {
    while (hasField(task)) {
      Object present = MEMORY.getReferenceAcquire(task, FIELD);
      Object own = own(model, present);
      if (own != null) {
        return own instanceof TaskRecord record ? record : null;
      }
      MEMORY.compareAndSetReference(task, FIELD, present, TaskRecord.placeholder(model, task));
    }
    return null;
  }

  /** The field outlives a detach, and what an earlier run left there means nothing to this one. */
  private static @Nullable Object own(Model model, @Nullable Object submission) {
    if (submission instanceof Origin origin) {
      return origin.pool().run == model.run ? origin : null;
    }
    return submission instanceof TaskRecord record && record.run != model.run ? null : submission;
  }
}
