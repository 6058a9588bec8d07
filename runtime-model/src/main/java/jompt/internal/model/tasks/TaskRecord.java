package jompt.internal.model.tasks;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jompt.internal.bridge.DataCarrier;
import jompt.internal.model.Model;
import jompt.internal.model.evidence.EndedTask;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.teams.RegionRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Region;
import jompt.ompt.Site;
import jompt.ompt.Task;
import jompt.ompt.TaskFlag;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/** A task of any kind. It keeps none of the application's objects alive, nor its creator. */
public final class TaskRecord extends DataCarrier implements Task, WaitId {
  /** The value of {@link #submittedAt} when the clock was not read. */
  static final long UNTIMED = -1;

  private static final Set<TaskFlag> INITIAL = flags(EnumSet.of(TaskFlag.INITIAL));
  private static final Set<TaskFlag> IMPLICIT = flags(EnumSet.of(TaskFlag.IMPLICIT));
  private static final Set<TaskFlag> EXPLICIT = flags(EnumSet.of(TaskFlag.EXPLICIT));
  private static final Set<TaskFlag> UNDEFERRED =
      flags(EnumSet.of(TaskFlag.EXPLICIT, TaskFlag.UNDEFERRED));

  private static final AtomicIntegerFieldUpdater<TaskRecord> STAGE =
      AtomicIntegerFieldUpdater.newUpdater(TaskRecord.class, "stage");
  private static final int CLAIMED = 0;
  private static final int PENDING = 1;
  private static final int DISCARDED = 2;

  /** The {@link Model#run} that made this record. */
  public final int run;

  /** The wait id of the object that carries this record, which its next submission inherits. */
  public long waitId;

  /** Whether the function is the JDK's own, as a stream's tasks are. */
  public boolean ofJdk;

  /** Whether the task is a stage that takes the results of other futures. */
  public boolean dependent;

  /** Whether the task is one section of an executor's {@code invokeAll} or {@code invokeAny}. */
  boolean section;

  @Nullable RegionRecord region;

  @Nullable Origin origin;

  @Nullable TaskKind kind;
  long submittedAt = UNTIMED;
  long delayNanos;
  boolean periodic;

  /** What the doctor is told if the task returns. */
  @Nullable EndedTask remains;

  /** An earlier task that failed with the same exception object. */
  @Nullable TaskRecord sameFailure;

  private final long id;
  private final long creatorId;
  private final Set<TaskFlag> flags;
  private final Site site;
  private final @Nullable PoolRecord pool;
  private volatile int stage;

  private TaskRecord(
      Model model,
      long id,
      long creatorId,
      Set<TaskFlag> flags,
      Site site,
      @Nullable PoolRecord pool) {
    super(model.demand.taskSlots());
    this.run = model.run;
    this.id = id;
    this.waitId = id;
    this.creatorId = creatorId;
    this.flags = flags;
    this.site = site;
    this.pool = pool;
  }

  public static TaskRecord initial(Model model) {
    return new TaskRecord(model, model.reserveIds(1), 0, INITIAL, Site.UNKNOWN, null);
  }

  /** Returns a record that only lends a wait id to a task that has not been seen otherwise. */
  public static TaskRecord placeholder(Model model, Object task) {
    return new TaskRecord(
        model, model.reserveIds(1), 0, INITIAL, Stacks.siteOf(task.getClass()), null);
  }

  public static TaskRecord implicit(ThreadRecord thread, RegionRecord region) {
    TaskRecord task =
        new TaskRecord(
            thread.model,
            thread.newId(),
            region.encounteringId,
            IMPLICIT,
            region.site(),
            region.pool);
    task.region = region;
    return task;
  }

  static TaskRecord undeferred(ThreadRecord thread, Site site, @Nullable PoolRecord pool) {
    return new TaskRecord(thread.model, thread.newId(), thread.top.task.id, UNDEFERRED, site, pool);
  }

  static TaskRecord explicit(ThreadRecord thread, Site site, @Nullable PoolRecord pool) {
    return new TaskRecord(thread.model, thread.newId(), thread.top.task.id, EXPLICIT, site, pool);
  }

  private static Set<TaskFlag> flags(Set<TaskFlag> flags) {
    return Collections.unmodifiableSet(flags);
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

  /** Returns whether tools have been told of this task, or will be if it fails. */
  public boolean isExplicit() {
    return flags != INITIAL && flags != IMPLICIT;
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public Set<TaskFlag> flags() {
    return flags;
  }

  @Override
  public long creatorId() {
    return creatorId;
  }

  @Override
  public Site site() {
    return site;
  }

  @Override
  public @Nullable Region region() {
    return region == null || region.hasEnded() ? null : region;
  }

  @Override
  public @Nullable PoolRecord pool() {
    return pool;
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

  @Override
  public long value() {
    return waitId;
  }

  @Override
  public String name() {
    return site.toString();
  }
}
