package jompt.internal.model.objects;

import java.util.List;
import java.util.concurrent.Future;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.base.Basics;
import jompt.internal.model.base.Platform;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.tables.WeakTable;
import jompt.ompt.MemoryUse;
import jompt.ompt.Site;
import jompt.ompt.WaitId;
import jompt.ompt.statistics.Identity;
import org.jspecify.annotations.Nullable;

/** The records of whatever threads wait for. */
public final class ObjectTable {
  /** A record with its site and its part. */
  private static final int BYTES_PER_OBJECT = 160;

  /** Unless tools track tasks, more would only be locks that are never contended. */
  private static final int MOST_UNTRACKED = 1 << 15;

  private final Basics basics;
  private final PoolTable pools;
  private final WeakTable<ObjectRecord> lasting = new WeakTable<>(1 << 14, 1 << 14);

  /** Futures and failures come and go by the million, and must not crowd out the locks. */
  private final WeakTable<ObjectRecord> passing = new WeakTable<>(1 << 14, 1 << 14);

  public ObjectTable(Basics basics, PoolTable pools) {
    this.pools = pools;
    this.basics = basics;
  }

  public void fitToBudget(boolean tracksTasks) {
    long share = MemoryUse.OBJECTS.bytes() / 3 / BYTES_PER_OBJECT;
    long capacity = tracksTasks ? share : Math.min(share, MOST_UNTRACKED);
    lasting.setCapacity(capacity);
    passing.setCapacity(capacity);
  }

  /** Returns the records of locks, barriers and resources. */
  public List<ObjectRecord> lasting() {
    return lasting.entries();
  }

  public @Nullable ObjectRecord find(Object object) {
    WeakTable<ObjectRecord> table = tableFor(object);
    return table.isEmpty() ? null : table.find(object);
  }

  /** Like {@link #find(Object)}, and quicker if the thread met the same object last. */
  public @Nullable ObjectRecord find(ObjectUser thread, Object object) {
    ObjectRecord last = thread.lastObject;
    if (last == null || !last.refersTo(object)) {
      last = find(object);
      thread.lastObject = last;
    }
    return last;
  }

  /** Returns an object's record, or null if there is no room for one. */
  @DontInline
  public @Nullable ObjectRecord recordOf(Object object) {
    WeakTable<ObjectRecord> table = tableFor(object);
    ObjectRecord record = table.find(object);
    if (record == null) {
      record = table.putIfAbsent(object, new ObjectRecord(object, basics.reserveIds(1)));
    }
    if (record == null) {
      basics.drops.add(Drops.Kind.OBJECTS);
    }
    return record;
  }

  /** Like {@link #recordOf(Object)}, and quicker if the thread met the same object last. */
  public @Nullable ObjectRecord recordOf(ObjectUser thread, Object object) {
    ObjectRecord last = thread.lastObject;
    if (last == null || !last.refersTo(object)) {
      last = recordOf(object);
      thread.lastObject = last;
    }
    return last;
  }

  /** Returns an object's record or, with no room for one, a record that is not kept. */
  public ObjectRecord recordOrStandIn(ObjectUser thread, Object object) {
    ObjectRecord record = recordOf(thread, object);
    return record != null ? record : standIn(object);
  }

  /** Returns the wait id of an object that {@link Platform#identityOf} has given. */
  public WaitId waitIdOf(Object object) {
    if (object instanceof WaitId own) {
      return own;
    }
    WaitId waitId = basics.platform.embeddedWaitId(object);
    if (waitId == null) {
      waitId = pools.find(object);
    }
    if (waitId == null) {
      waitId = recordOf(object);
    }
    return waitId != null ? waitId : standIn(object);
  }

  /** Notes where a new lock or barrier was created, as far as the budget for stack walks allows. */
  @DontInline
  public void created(Object object) {
    if (lasting.isHalfFull() || !basics.walks.allows(WalkBudget.Purpose.CREATION)) {
      return;
    }
    Site site = Stacks.creationOf(object);
    ObjectRecord record = site == null ? null : recordOf(object);
    if (record != null) {
      record.site = site;
    }
  }

  /** Returns whether an object may get a record before anyone has waited for it. */
  public boolean hasRoomToSpare() {
    return !lasting.isHalfFull();
  }

  /** Marks a lock as part of a pool's or a barrier's machinery. */
  public void markInternal(Object lock) {
    ObjectRecord record = lasting.isHalfFull() ? null : recordOf(lock);
    if (record != null) {
      record.internal = true;
    }
  }

  /** Drops the record of a future that is done with. */
  public void forget(Object future) {
    ObjectRecord record = passing.isEmpty() ? null : passing.find(future);
    if (record != null) {
      passing.remove(record);
    }
  }

  /**
   * Forgets the objects that have been collected, and returns the locks and barriers among them.
   */
  public List<ObjectRecord> sweep() {
    passing.sweep();
    return lasting.sweep();
  }

  private ObjectRecord standIn(Object object) {
    ObjectRecord record = new ObjectRecord(object, basics.reserveIds(1));
    record.site = Site.ofClass(Identity.OTHER.label());
    return record;
  }

  private WeakTable<ObjectRecord> tableFor(Object object) {
    return object instanceof Future<?> || object instanceof Throwable || object instanceof Thread
        ? passing
        : lasting;
  }
}
