package jompt.internal.model.objects;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.Model;
import jompt.internal.model.Platform;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.counters.Series;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.tables.WeakTable;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** The record of every pool. */
public final class PoolTable {
  private static final int CAPACITY = 1 << 15;

  private final Model model;
  private final WeakTable<PoolRecord> pools = new WeakTable<>(1 << 10, CAPACITY);

  public PoolTable(Model model) {
    this.model = model;
  }

  public @Nullable PoolRecord find(Object executor) {
    return pools.find(executor);
  }

  /**
   * Returns the record of a pool that a watched thread uses, or null if the pool is not watched.
   */
  public @Nullable PoolRecord watched(ThreadRecord thread, Object executor) {
    PoolRecord pool = thread.lastPool;
    if (pool == null || !pool.refersTo(executor)) {
      pool = recordOf(executor, thread);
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
  @DontInline
  public @Nullable PoolRecord recordOf(Object executor, @Nullable ThreadRecord user) {
    PoolRecord pool = pools.find(executor);
    if (pool != null) {
      return pool;
    }
    Platform platform = model.platform;
    if (platform.isJvmPool(executor)) {
      return add(executor, null);
    }
    Site site = user == null ? null : Stacks.creationOf(executor);
    String name =
        platform.isCommonPool(executor)
            ? "common"
            : (site != null ? site : Stacks.siteOf(executor.getClass())).toString();
    Series group = model.catalog.get(Series.Kind.GROUP, name);
    group.isPool = true;
    return add(executor, group);
  }

  /**
   * Returns the record of a pool that the agent or a tool uses. It is hidden unless already known.
   */
  public @Nullable PoolRecord ownOrKnown(Object executor) {
    PoolRecord pool = pools.find(executor);
    if (pool != null) {
      return pool;
    }
    return model.platform.isCommonPool(executor) ? recordOf(executor, null) : add(executor, null);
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

  private @Nullable PoolRecord add(Object executor, @Nullable Series group) {
    PoolRecord pool = pools.putIfAbsent(executor, new PoolRecord(model, executor, group));
    if (pool == null) {
      model.drops.add(Drops.Kind.POOLS);
    }
    return pool;
  }
}
