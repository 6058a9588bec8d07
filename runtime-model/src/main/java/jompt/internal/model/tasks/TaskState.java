package jompt.internal.model.tasks;

import java.util.concurrent.ForkJoinWorkerThread;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.objects.TaskKind;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.threads.ThreadPart;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** What one thread keeps about the tasks that it submits and runs. Only that thread writes here. */
final class TaskState implements ThreadPart {

  @Nullable SubmissionBatch submissions;
  @Nullable PendingTasks pending;

  /** The coarse time already charged to tasks that have ended. See {@link TaskRuns}. */
  long chargedNanos;

  private @Nullable PoolRecord poolOfSlot;
  private int stampSlot;

  private @Nullable TaskKind lastWalkedFor;
  private @Nullable Site lastWalkedTo;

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

  /** Returns what the thread stamps a pool's tasks with at some time, if its forks go there. */
  long stampAt(ThreadRecord thread, PoolRecord pool, long coarseTime) {
    boolean isOwn = thread.forksInto(pool);
    if (!isOwn && (!pool.isCommon || thread.thread instanceof ForkJoinWorkerThread)) {
      return Stamps.NONE;
    }
    if (poolOfSlot != pool) {
      stampSlot = Stamps.slotFor(pool, isOwn ? thread.indexInPool : Origin.OUTSIDER);
      poolOfSlot = pool;
    }
    return Stamps.of(stampSlot, coarseTime);
  }

  /**
   * Returns the line that submits a task through a library. An actor system submits one for each
   * message, so past the budget the last that was found stands for the others.
   */
  @Nullable Site submitterOf(TaskKind kind, WalkBudget walks) {
    if (walks.allows(WalkBudget.Purpose.SUBMITTER)) {
      lastWalkedFor = kind;
      lastWalkedTo = Stacks.application();
    }
    return kind == lastWalkedFor ? lastWalkedTo : null;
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
