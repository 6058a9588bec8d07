package jompt.internal.model.threads;

import java.util.Objects;
import jompt.internal.model.counters.Series;
import jompt.internal.model.objects.PoolRecord;
import jompt.ompt.OmptThread;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * A parked virtual thread's record, folded to a tenth of its size. It never changes. {@link
 * Sleepers} says when one is made.
 */
public class Sleeper implements OmptThread {
  public final Thread thread;
  public final ThreadState state;
  public final Object awaited;

  /** Since when its waiting has not been billed. */
  public final long since;

  /** Its pool or, if it has none, its group. */
  private final Object home;

  private final long rootTaskId;
  private final int indexInPool;
  private final int moves;
  private final boolean mayBeMissed;

  /** Copies the record of a thread that is in this wait. */
  protected Sleeper(Wait wait) {
    ThreadRecord record = wait.thread;
    thread = record.thread;
    state = wait.state;
    awaited = wait.object();
    since = record.time.since();
    home = record.pool != null ? record.pool : Objects.requireNonNull(record.time.group());
    rootTaskId = wait.task.id();
    indexInPool = record.indexInPool;
    moves = record.moves();
    mayBeMissed = record.mayBeMissed;
  }

  /** Returns a record like the one that was folded. It reports nothing and bills nothing. */
  final ThreadRecord unfold(Model model) {
    ThreadRecord record = new ThreadRecord(model, thread, rootTaskId);
    record.restore(pool(), indexInPool, moves);
    record.mayBeMissed = mayBeMissed;
    restoreTask(record);
    Wait wait = record.restore(new Wait(record, state, awaited, null, true));
    wait.restore();
    record.time.restore(counters(), wait, since);
    return record;
  }

  /** Puts back the scope beneath the wait, if there was one. */
  protected void restoreTask(ThreadRecord record) {}

  /** Returns whether two are counted under the same pool or group, and in the same state. */
  public final boolean isLike(Sleeper other) {
    return home == other.home && state == other.state;
  }

  /** Returns the series of its pool or its group. */
  public final Series counters() {
    return home instanceof PoolRecord pool ? pool.group() : (Series) home;
  }

  @Override
  public final long id() {
    // No class can override this for a virtual thread.
    return thread.getId();
  }

  @Override
  public final Thread javaThread() {
    return thread;
  }

  @Override
  public final boolean isVirtual() {
    return true;
  }

  @Override
  public final @Nullable PoolRecord pool() {
    return home instanceof PoolRecord pool ? pool : null;
  }

  @Override
  public final String group() {
    return counters().label;
  }

  /** No callback is ever given a sleeper, so there is no event to have a site. */
  @Override
  public final Site site() {
    return Site.UNKNOWN;
  }
}
