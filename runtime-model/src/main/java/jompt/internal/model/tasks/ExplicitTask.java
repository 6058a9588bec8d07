package jompt.internal.model.tasks;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jompt.internal.model.counters.Cell;
import jompt.internal.model.evidence.EndedTask;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.objects.TaskKind;
import jompt.internal.model.threads.TaskRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Site;
import jompt.ompt.TaskFlag;
import org.jspecify.annotations.Nullable;

/** A task of the application's, with what is known of its submission if it had one. */
public final class ExplicitTask extends TaskRecord {
  /** The value of {@link #submittedAt} when the clock was not read. */
  static final long UNTIMED = -1;

  private static final Set<TaskFlag> DEFERRED =
      Collections.unmodifiableSet(EnumSet.of(TaskFlag.EXPLICIT));
  private static final Set<TaskFlag> UNDEFERRED =
      Collections.unmodifiableSet(EnumSet.of(TaskFlag.EXPLICIT, TaskFlag.UNDEFERRED));
  private static final AtomicIntegerFieldUpdater<ExplicitTask> STAGE =
      AtomicIntegerFieldUpdater.newUpdater(ExplicitTask.class, "stage");
  private static final int CLAIMED = 0;
  private static final int PENDING = 1;
  private static final int DISCARDED = 2;

  /** Whether the task is a stage that takes the results of other futures. */
  public boolean dependent;

  /** Whether the task is one section of an executor's {@code invokeAll} or {@code invokeAny}. */
  boolean section;

  @Nullable Origin origin;
  @Nullable TaskKind kind;
  long submittedAt = UNTIMED;
  long delayNanos;
  boolean periodic;

  /** What the doctor is told if the task returns. */
  @Nullable EndedTask remains;

  private volatile int stage;

  private ExplicitTask(
      ThreadRecord creator, Set<TaskFlag> flags, Site site, @Nullable PoolRecord pool) {
    super(creator.model, creator.newId(), creator.top.task.id(), flags, site, pool);
  }

  static ExplicitTask deferred(ThreadRecord creator, Site site, @Nullable PoolRecord pool) {
    return new ExplicitTask(creator, DEFERRED, site, pool);
  }

  static ExplicitTask undeferred(ThreadRecord creator, Site site, @Nullable PoolRecord pool) {
    return new ExplicitTask(creator, UNDEFERRED, site, pool);
  }

  /** Returns a thread's counters for this task, which was submitted. */
  Cell cell(ThreadRecord thread) {
    return thread.model.taskKinds.cell(
        thread, Objects.requireNonNull(kind), Objects.requireNonNull(pool()), site());
  }

  /** Returns from when the task could have run, or {@link #UNTIMED}. */
  long dueAt() {
    return submittedAt == UNTIMED
        ? UNTIMED
        : submittedAt + Math.min(delayNanos, Long.MAX_VALUE - submittedAt);
  }

  void markPending() {
    STAGE.lazySet(this, PENDING);
  }

  /** Returns true to the one thread that is to run this task. */
  public boolean claim() {
    return stage == PENDING && STAGE.compareAndSet(this, PENDING, CLAIMED);
  }

  boolean markDiscarded() {
    return stage == PENDING && STAGE.compareAndSet(this, PENDING, DISCARDED);
  }

  public boolean isPending() {
    return stage == PENDING;
  }

  public boolean isDiscarded() {
    return stage == DISCARDED;
  }

  @Override
  public long delayNanos() {
    return delayNanos;
  }

  @Override
  public boolean isPeriodic() {
    return periodic;
  }

  @Override
  public boolean hasDependences() {
    return dependent;
  }
}
