package jompt.internal.model.tasks;

import java.util.Arrays;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Orphans;
import jompt.internal.model.threads.ThreadRecord;
import org.jspecify.annotations.Nullable;

/**
 * The tracked tasks that one thread has created and that may not have run yet, so that each can be
 * given its end when the agent stops. Their pools' queues would not do: a task may have left its
 * queue and not begun. Only the creator writes here, and nobody tells it of a run, so it drops the
 * tasks that have begun whenever it needs room.
 */
public final class PendingTasks extends Orphans.Tasks {

  private @Nullable ExplicitTask[] tasks = new ExplicitTask[16];
  private int size;

  void add(Model model, ExplicitTask task) {
    if (size == tasks.length) {
      makeRoom(model);
    }
    tasks[size++] = task;
  }

  @DontInline
  private void makeRoom(Model model) {
    dropBegun();
    if (2 * size > tasks.length && tasks.length < model.submissions.capacity()) {
      tasks = Arrays.copyOf(tasks, 2 * tasks.length);
    }
    if (4 * size > 3 * tasks.length) {
      // At the bound, give up the oldest rather than search the whole list for each new task.
      int kept = size / 2;
      System.arraycopy(tasks, size - kept, tasks, 0, kept);
      Arrays.fill(tasks, kept, size, null);
      model.drops.add(Drops.Kind.TASKS, size - kept);
      size = kept;
    }
  }

  @Override
  protected boolean dropBegun() {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      ExplicitTask task = tasks[i];
      if (task != null && task.isPending()) {
        tasks[kept++] = task;
      }
    }
    Arrays.fill(tasks, kept, size, null);
    size = kept;
    return kept > 0;
  }

  @Override
  public void abandon(ThreadRecord standIn) {
    for (ExplicitTask task : tasks) {
      if (task != null) {
        Submissions.abandon(standIn, task);
      }
    }
  }

  /** Ends the tasks of a live thread that have not begun, because the agent stops. */
  public static void abandonThoseOf(ThreadRecord creator, ThreadRecord standIn) {
    if (creator.tasks instanceof TaskState state && state.pending != null) {
      state.pending.abandon(standIn);
    }
  }
}
