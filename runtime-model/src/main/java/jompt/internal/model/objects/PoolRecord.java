package jompt.internal.model.objects;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import jompt.internal.model.Model;
import jompt.internal.model.Platform;
import jompt.internal.model.counters.Series;
import jompt.internal.model.tables.WeakEntry;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Pool;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/** One pool. Pools of one name share their counters. */
public final class PoolRecord extends WeakEntry implements Pool, WaitId {
  /** The pool's counters; a hidden pool has none. */
  public final @Nullable Series group;

  /** Whether the pool is the JVM's, the agent's or a tool's. */
  public final boolean hidden;

  /** Set by {@code shutdownNow}, after which the pool cancels what it has queued. */
  public volatile boolean stopping;

  /**
   * The {@link Model#run} that made this record. Tasks refer to it, so it must not keep the model.
   */
  public final int run;

  private final Platform platform;
  private final long id;
  private final AtomicInteger phase = new AtomicInteger();
  private final AtomicInteger nextIndex = new AtomicInteger();
  private final AtomicReference<@Nullable FreeIndex> freeIndexes = new AtomicReference<>();

  PoolRecord(Model model, Object executor, @Nullable Series group) {
    super(executor);
    this.run = model.run;
    this.platform = model.platform;
    this.group = group;
    this.hidden = group == null;
    this.id = model.reserveIds(1);
  }

  /** Reports the pool's begin, unless it has been reported. */
  public void begin(ThreadRecord thread) {
    if (!hidden && phase.get() == 0 && phase.compareAndSet(0, 1)) {
      thread.callbacks.poolBegin(thread, this);
    }
  }

  /** Reports the pool's end, if its begin has been reported and its end has not. */
  public void end(ThreadRecord thread) {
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

  public int parallelism() {
    Object executor = get();
    return executor == null ? 0 : platform.parallelism(executor);
  }

  /** Returns an index that no live worker of this pool has. */
  public int takeWorkerIndex() {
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
    return group == null ? "jompt" : group.name;
  }

  @Override
  public @Nullable Object executor() {
    return get();
  }

  private record FreeIndex(int index, @Nullable FreeIndex next) {}
}
