package jompt.internal.model.tasks;

import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.objects.TaskKind;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.TaskRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** The default: tasks are counted, a sample has records, and tools hear only of failures. */
final class TaskCounting implements TaskKeeping {
  static final TaskCounting INSTANCE = new TaskCounting();

  private TaskCounting() {}

  @Override
  public boolean needsNoRecord(ThreadRecord thread) {
    return thread.submitSampler.skips(thread.clock);
  }

  @Override
  public void place(ThreadRecord thread, ExplicitTask task) {
    task.submittedAt = thread.clock.now();
    // One that needs a record in any case must not take the turn of those that are sampled.
    if (!thread.submitSampler.skips(thread.clock)) {
      thread.submitSampler.timed(thread.clock, task.submittedAt);
    }
  }

  @Override
  public boolean announcesTasks() {
    return false;
  }

  @Override
  public void announce(ThreadRecord thread, ExplicitTask task, Object function) {}

  @Override
  public @Nullable ExplicitTask recordLate(
      ThreadRecord thread, PoolRecord pool, TaskKind kind, Object function) {
    return null;
  }

  @Override
  public void reportDiscard(ThreadRecord thread, ExplicitTask task) {}

  @Override
  public void reportCancellation(ThreadRecord thread) {}

  @Override
  public TaskRecord failingTask(ThreadRecord thread, @Nullable Object function) {
    ExplicitTask running = Run.innermostRecord(thread);
    TaskKind kind = function == null ? null : thread.model.taskKinds.of(thread, function);
    if (running != null && (kind == null || running.kind == kind)) {
      return running;
    }
    Site site =
        kind != null
            ? kind.site()
            : thread.model.walks.allows(WalkBudget.Purpose.BLAME) ? Stacks.application() : null;
    return ExplicitTask.deferred(thread, site != null ? site : thread.lastTaskSite(), thread.pool);
  }

  @Override
  public boolean linksProducers(Model model) {
    return false;
  }
}
