package jompt.internal.model.tasks;

import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.threads.ThreadPart;
import jompt.internal.model.threads.ThreadRecord;
import org.jspecify.annotations.Nullable;

/** What one thread keeps about the tasks that it submits and runs. Only that thread writes here. */
final class TaskState implements ThreadPart {
  @Nullable SubmissionBatch submissions;
  @Nullable PendingTasks pending;

  /** The coarse time already charged to tasks that have ended. See {@link TaskRuns}. */
  long chargedNanos;

  private @Nullable PoolRecord poolOfSlot;
  private int stampSlot;

  private TaskState() {}

  @ForceInline
  static TaskState of(ThreadRecord thread) {
    if (thread.tasks instanceof TaskState own) {
      return own;
    }
    TaskState own = new TaskState();
    thread.tasks = own;
    return own;
  }

  /** Returns what a fork/join worker stamps the tasks of its own pool with at some time. */
  long stampAt(ThreadRecord thread, PoolRecord pool, long coarseTime) {
    if (!thread.forksInto(pool)) {
      return Stamps.NONE;
    }
    if (poolOfSlot != pool) {
      stampSlot = Stamps.slotFor(pool, thread.indexInPool);
      poolOfSlot = pool;
    }
    return Stamps.of(stampSlot, coarseTime);
  }

  @Override
  public boolean isDispensable() {
    return pending == null;
  }

  @Override
  public void threadEnds(ThreadRecord thread) {
    if (pending != null) {
      thread.model.orphans.adopt(pending);
      pending = null;
    }
  }
}
