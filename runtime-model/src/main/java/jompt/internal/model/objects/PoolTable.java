package jompt.internal.model.objects;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.base.Basics;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.tables.WeakTable;
import jompt.ompt.MemoryUse;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** The record of every pool. */
public final class PoolTable {

  private static final int CAPACITY = 1 << 15;
  private static final int BYTES_PER_POOL = 240;

  /** The scheduler of the virtual threads, once it has a carrier. */
  public volatile @Nullable Object carriers;

  private final Basics basics;
  private final WeakTable<PoolRecord> pools = new WeakTable<>(1 << 10, CAPACITY);

  public PoolTable(Basics basics) {
    this.basics = basics;
  }

  public @Nullable PoolRecord find(Object executor) {
    return pools.find(executor);
  }

  public void fitToBudget() {
    pools.setCapacity(Math.min(CAPACITY, MemoryUse.OBJECTS.bytes() / 3 / BYTES_PER_POOL));
  }

  /** Returns the record of a JDK pool that a watched thread uses, or null if it is not watched. */
  public @Nullable PoolRecord watched(ObjectUser thread, Object executor) {
    return watched(thread, executor, null);
  }

  /** The same for a library's pool, which comes with its reader. */
  public @Nullable PoolRecord watched(
      ObjectUser thread, Object executor, @Nullable PoolReader reader) {
    PoolRecord pool = thread.lastPool;
    if (pool == null || !pool.refersTo(executor)) {
      pool = recordOf(executor, thread, reader);
      if (pool == null) {
        return null;
      }
      pool.begin(thread);
      thread.lastPool = pool;
    }
    return pool.hidden ? null : pool;
  }

  /**
   * Returns a pool's record, or null if there is no room for one.
   *
   * @param user the current thread if it is creating or using the pool, whose site then names it
   */
  public @Nullable PoolRecord recordOf(Object executor, @Nullable ObjectUser user) {
    return recordOf(executor, user, null);
  }

  /** The same for a library's pool, which comes with its reader. */
  @DontInline
  public @Nullable PoolRecord recordOf(
      Object executor, @Nullable ObjectUser user, @Nullable PoolReader given) {
    PoolRecord pool = pools.find(executor);
    if (pool != null) {
      return pool;
    }
    if (basics.platform.isJvmPool(executor)) {
      return hide(executor);
    }
    PoolReader reader = given != null ? given : basics.platform.readerOf(executor);
    String shared = basics.platform.nameOfSharedPool(executor);
    if (shared != null) {
      pool = add(executor, new PoolRecord(basics, executor, reader, Site.ofClass(shared)));
      if (pool != null) {
        pool.groupWithWorker(shared);
      }
      return pool;
    }
    // What has no reader is a scope or the like, of which each request may make its own.
    boolean walks =
        user != null
            && basics.walks.allows(
                reader == PoolReader.NONE ? WalkBudget.Purpose.CREATION : WalkBudget.Purpose.NAME);
    Site site = walks ? Stacks.creationOf(executor) : null;
    return add(
        executor,
        new PoolRecord(
            basics, executor, reader, site != null ? site : Stacks.siteOf(executor.getClass())));
  }

  /**
   * Returns the record of a pool that the agent or a tool uses. It is hidden unless already known.
   */
  public @Nullable PoolRecord ownOrKnown(Object executor) {
    PoolRecord pool = pools.find(executor);
    if (pool != null) {
      return pool;
    }
    return basics.platform.isCommonPool(executor) ? recordOf(executor, null) : hide(executor);
  }

  /** Returns the watched pools, those that have terminated too. */
  public List<PoolRecord> all() {
    List<PoolRecord> watched = new ArrayList<>();
    for (PoolRecord pool : pools.entries()) {
      if (!pool.hidden) {
        watched.add(pool);
      }
    }
    return watched;
  }

  /** Forgets and returns the pools that have been collected. */
  public List<PoolRecord> sweep() {
    return pools.sweep();
  }

  private @Nullable PoolRecord hide(Object executor) {
    return add(executor, new PoolRecord(basics, executor, PoolReader.NONE, null));
  }

  private @Nullable PoolRecord add(Object executor, PoolRecord fresh) {
    // Tasks that were queued before the agent came will be seen to end, unless they were forked.
    long queued =
        executor instanceof ForkJoinPool
            ? 0
            : Math.max(0, fresh.reader.queued(executor)) + fresh.reader.delayed(executor);
    PoolRecord pool = pools.putIfAbsent(executor, fresh);
    if (pool == null) {
      basics.drops.add(Drops.Kind.POOLS);
    } else if (pool == fresh) {
      pool.countOutsideCells(queued);
    }
    return pool;
  }
}
