package jompt.internal.model.threads;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import jompt.internal.bridge.DataCarrier;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.sites.Stacks;
import jompt.ompt.Region;
import jompt.ompt.Site;
import jompt.ompt.Task;
import jompt.ompt.TaskFlag;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/** A task of any kind. It keeps none of the application's objects alive, nor its creator. */
public class TaskRecord extends DataCarrier implements Task, WaitId {
  private static final Set<TaskFlag> INITIAL = flags(EnumSet.of(TaskFlag.INITIAL));
  private static final Set<TaskFlag> IMPLICIT = flags(EnumSet.of(TaskFlag.IMPLICIT));

  /** The {@link Model#run} that made this record. */
  public final int run;

  /** The wait id of the object that carries this record, which its next submission inherits. */
  public long waitId;

  /** Whether the function is the JDK's own, as a stream's tasks are. */
  public boolean ofJdk;

  /** The region that it was created in, even if that has ended. */
  public @Nullable RegionRecord region;

  /** An earlier task that failed with the same exception object. */
  public @Nullable TaskRecord sameFailure;

  private final long id;
  private final long creatorId;
  private final Set<TaskFlag> flags;
  private final Site site;
  private final @Nullable PoolRecord pool;

  protected TaskRecord(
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

  static TaskRecord initial(Model model, long id) {
    return new TaskRecord(model, id, 0, INITIAL, Site.UNKNOWN, null);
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

  private static Set<TaskFlag> flags(Set<TaskFlag> flags) {
    return Collections.unmodifiableSet(flags);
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
    return 0;
  }

  @Override
  public boolean isPeriodic() {
    return false;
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
