package jompt.internal.model.objects;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import jompt.internal.model.base.Basics;
import jompt.internal.model.counters.Catalog;
import jompt.internal.model.counters.Series;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.model.sites.ThreadNames;
import jompt.internal.model.tables.WeakEntry;
import jompt.ompt.Pool;
import jompt.ompt.Site;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/**
 * One pool. Pools of one site and name share their counters. The name is the workers', so it is
 * settled only when the first of them starts.
 */
public final class PoolRecord extends WeakEntry implements Pool, WaitId {
  public final PoolReader reader;

  /** How many threads are deciding the fate of tasks that are neither queued nor running. */
  public final AtomicInteger undecided = new AtomicInteger();

  /** Whether the pool is the JVM's, the agent's or a tool's. */
  public final boolean hidden;

  /**
   * Whether it is the pool that takes the forks of threads which are no fork/join pool's workers.
   */
  public final boolean isCommon;

  /** Set by {@code shutdownNow}, after which the pool cancels what it has queued. */
  public volatile boolean stopping;

  /**
   * The {@link Basics#run} that made this record. Tasks refer to it, so it must not keep the model.
   */
  public final int run;

  private final Catalog catalog;
  private final Site site;
  private final AtomicReference<@Nullable Series> group = new AtomicReference<>();
  private final AtomicLong submittedBeforeNamed = new AtomicLong();
  private final AtomicInteger size = new AtomicInteger();
  private boolean hadNoWorker;
  private final long id;
  private final AtomicInteger phase = new AtomicInteger();
  private final AtomicInteger nextIndex = new AtomicInteger();
  private final AtomicReference<@Nullable FreeIndex> freeIndexes = new AtomicReference<>();

  /** A pool without a site is hidden. */
  PoolRecord(Basics basics, Object executor, PoolReader reader, @Nullable Site site) {
    super(executor);
    this.run = basics.run;
    this.catalog = basics.catalog;
    this.reader = reader;
    this.site = site == null ? Site.ofClass("jompt") : site;
    this.hidden = site == null;
    this.isCommon = basics.platform.isCommonPool(executor);
    this.id = basics.reserveIds(1);
  }

  /** Returns the pool's counters, or null if nothing has needed them yet. */
  public @Nullable Series groupIfNamed() {
    return group.get();
  }

  /** Returns the pool's counters. If it has had no worker, it goes by its site from now on. */
  public Series group() {
    return groupWithWorker("");
  }

  /** Returns the pool's counters, and names them after a worker if they have no name yet. */
  public Series groupWithWorker(String name) {
    if (group.get() == null) {
      Object executor = get();
      String given = executor == null ? null : reader.name(executor);
      group.compareAndSet(
          null,
          catalog.get(Series.Kind.POOL, null, given == null ? name : ThreadNames.cut(given), site));
      Objects.requireNonNull(group.get()).exposesQueue = reader.exposesQueue();
      countOutsideCells(0);
    }
    return Objects.requireNonNull(group.get());
  }

  /** Counts submissions that no thread can count in a cell of its own. */
  public void countOutsideCells(long submissions) {
    submittedBeforeNamed.addAndGet(submissions);
    Series named = group.get();
    if (named != null) {
      named.otherSubmissions.addAndGet(submittedBeforeNamed.getAndSet(0));
    }
  }

  /** Returns whether it has tasks but no worker to be named after, now and when last asked. */
  public boolean staysWithoutWorker() {
    boolean before = hadNoWorker;
    hadNoWorker = submittedBeforeNamed.get() > 0;
    return before && hadNoWorker;
  }

  /** Reports the pool's begin, unless it has been reported. */
  public void begin(ObjectUser thread) {
    if (!hidden && phase.get() == 0 && phase.compareAndSet(0, 1)) {
      thread.callbacks.poolBegin(thread, this);
    }
  }

  /** Reports the pool's end, if its begin has been reported and its end has not. */
  public void end(ObjectUser thread) {
    if (phase.getAndSet(2) == 1) {
      thread.callbacks.poolEnd(thread, this);
    }
  }

  public boolean isAwaitingEnd() {
    return phase.get() == 1;
  }

  public boolean hasEnded() {
    return phase.get() == 2;
  }

  @Override
  public int parallelism() {
    Object executor = get();
    return executor == null ? 0 : reader.parallelism(executor);
  }

  @Override
  public int size() {
    return size.get();
  }

  /** Returns an index that no live worker of this pool has. */
  public int takeWorkerIndex() {
    size.incrementAndGet();
    while (true) {
      FreeIndex free = freeIndexes.get();
      if (free == null) {
        return nextIndex.getAndIncrement();
      }
      if (freeIndexes.compareAndSet(free, free.next)) {
        return free.index;
      }
    }
  }

  public void returnWorkerIndex(int index) {
    size.decrementAndGet();
    FreeIndex free;
    do {
      free = freeIndexes.get();
    } while (!freeIndexes.compareAndSet(free, new FreeIndex(index, free)));
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public long value() {
    return id;
  }

  @Override
  public String name() {
    return site.toString();
  }

  @Override
  public @Nullable Object executor() {
    return get();
  }

  private record FreeIndex(int index, @Nullable FreeIndex next) {}
}
