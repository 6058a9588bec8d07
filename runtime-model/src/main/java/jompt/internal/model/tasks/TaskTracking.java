package jompt.internal.model.tasks;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.objects.TaskKind;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.RegionRecord;
import jompt.internal.model.threads.TaskRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Callback;
import jompt.ompt.CancelFlag;
import jompt.ompt.Region;
import jompt.ompt.TaskStatus;
import org.jspecify.annotations.Nullable;

/** Every task has a record, belongs to its region, and is reported from its creation to its end. */
final class TaskTracking implements TaskKeeping {
  static final TaskTracking INSTANCE = new TaskTracking();

  private static final Set<CancelFlag> DISCARDED =
      Collections.unmodifiableSet(EnumSet.of(CancelFlag.TASKGROUP, CancelFlag.DISCARDED_TASK));
  private static final Set<CancelFlag> ACTIVATED =
      Collections.unmodifiableSet(EnumSet.of(CancelFlag.TASKGROUP, CancelFlag.ACTIVATED));

  private TaskTracking() {}

  @Override
  public boolean needsNoRecord(ThreadRecord thread) {
    return false;
  }

  @Override
  public void place(ThreadRecord thread, ExplicitTask task) {
    RegionRecord region = thread.top.region;
    if (region != null && region.pool == task.pool()) {
      task.region = region;
      task.section = region.kind() == Region.Kind.EXECUTOR && !thread.top.task.isExplicit();
    }
    if (!thread.submitSampler.skips(thread.clock)) {
      task.submittedAt = thread.clock.now();
      thread.submitSampler.timed(thread.clock, task.submittedAt);
    }
  }

  @Override
  public boolean announcesTasks() {
    return true;
  }

  @Override
  public void announce(ThreadRecord thread, ExplicitTask task, Object function) {
    if (task.isPending()) {
      TaskState state = TaskState.of(thread);
      if (state.pending == null) {
        state.pending = new PendingTasks();
      }
      state.pending.add(thread.model, task);
    }
    thread.callbacks.taskCreate(thread, thread.top.task, task, function);
  }

  @Override
  public ExplicitTask recordLate(
      ThreadRecord thread, PoolRecord pool, TaskKind kind, Object function) {
    ExplicitTask task = ExplicitTask.deferred(thread, kind.site(), pool);
    task.ofJdk = kind.ofJdk;
    announce(thread, task, function);
    return task;
  }

  @Override
  public void reportDiscard(ThreadRecord thread, ExplicitTask task) {
    thread.begin();
    thread.callbacks.cancel(thread, task, DISCARDED);
    thread.callbacks.taskSchedule(thread, task, TaskStatus.CANCEL, thread.top.task);
  }

  @Override
  public void reportCancellation(ThreadRecord thread) {
    thread.callbacks.cancel(thread, thread.top.task, ACTIVATED);
  }

  @Override
  public TaskRecord failingTask(ThreadRecord thread, @Nullable Object function) {
    ExplicitTask running = Run.innermostRecord(thread);
    return running != null ? running : thread.top.task;
  }

  @Override
  public boolean linksProducers(Model model) {
    return model.callbacks.wants(Callback.RESULT_READ)
        || model.callbacks.wants(Callback.TASK_DEPENDENCE);
  }
}
