package jompt.internal.model.threads;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.counters.Series;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.sites.ThreadNames;
import jompt.internal.model.tables.Buckets;
import jompt.ompt.MemoryUse;
import org.jspecify.annotations.Nullable;

/** Every live thread's record, found by the thread's id. */
public final class ThreadTable {
  private static final int RECENT_SIZE = 1 << 14;

  // What a thread with a task and a wait takes, with its counters if it has any.
  private static final int BYTES_PER_PLATFORM_THREAD = 2_400;
  private static final int BYTES_PER_VIRTUAL_THREAD = 760;

  /**
   * Records of threads that have begun, where their ids do not collide. A slot is written when its
   * thread begins and ends, so reading it is all that a hook costs.
   */
  private static final @Nullable ThreadRecord[] RECENT = new ThreadRecord[RECENT_SIZE];

  private final Model model;
  private final Buckets<ThreadRecord> platformRecords = new Buckets<>(RECENT_SIZE / 4, RECENT_SIZE);
  private final Buckets<ThreadRecord> virtualRecords = new Buckets<>(RECENT_SIZE, RECENT_SIZE);

  /** Counts the threads that have come or gone. */
  private final AtomicInteger changes = new AtomicInteger();

  public ThreadTable(Model model) {
    this.model = model;
  }

  /** Virtual threads may take three quarters of the share, and platform threads what they leave. */
  public void fitToBudget() {
    long bytes = MemoryUse.THREADS.bytes();
    long ofPlatform = (long) platformRecords.size() * BYTES_PER_PLATFORM_THREAD;
    long ofVirtual = (long) virtualRecords.size() * BYTES_PER_VIRTUAL_THREAD;
    platformRecords.setCapacity(Math.max(bytes / 4, bytes - ofVirtual) / BYTES_PER_PLATFORM_THREAD);
    virtualRecords.setCapacity(
        Math.min(bytes * 3 / 4, bytes - ofPlatform) / BYTES_PER_VIRTUAL_THREAD);
  }

  private Buckets<ThreadRecord> recordsOf(Thread thread) {
    return model.platform.isVirtual(thread) ? virtualRecords : platformRecords;
  }

  /**
   * Starts a hook on the current thread, and returns its record, now busy. Returns null if the
   * thread is not watched or is already inside a hook.
   */
  @ForceInline
  public static @Nullable ThreadRecord enter(Thread current, long id) {
    ThreadRecord record = recent(current, id);
    if (record == null) {
      return enterRunningModel(current);
    }
    if (record.busy) {
      return record.recover();
    }
    // In this order, whoever stops the hooks either is seen here or sees the thread busy.
    record.busy = true;
    if (record.hidden) {
      record.busy = false;
      return null;
    }
    return record;
  }

  /** Returns a thread's record if that takes only one load. */
  @ForceInline
  public static @Nullable ThreadRecord recent(Thread thread, long id) {
    ThreadRecord record = RECENT[(int) id & (RECENT_SIZE - 1)];
    return record != null && record.thread == thread ? record : null;
  }

  @DontInline
  private static @Nullable ThreadRecord enterRunningModel(Thread current) {
    Model model = Running.model();
    return model == null ? null : model.threads.enterSlowly(current);
  }

  /** Like {@link #enter}, but with a look-up in this table. */
  public @Nullable ThreadRecord enterSlowly(Thread current) {
    ThreadRecord record = adopt(current);
    return record == null || !record.classified ? null : enterKnown(record);
  }

  @DontInline
  private @Nullable ThreadRecord enterKnown(ThreadRecord record) {
    if (record.busy) {
      return record.hidden ? null : record.recover();
    }
    record.busy = true;
    boolean entered = false;
    try {
      // The agent sets stopped and then reads busy, so one of the two sees the other.
      VarHandle.fullFence();
      if (model.stopped) {
        return null;
      }
      boolean isWatched = !record.hidden;
      if (isWatched) {
        record.begin();
      }
      int slot = (int) record.id & (RECENT_SIZE - 1);
      if (RECENT[slot] == null && Running.model() == model) {
        RECENT[slot] = record;
      }
      entered = isWatched;
      return entered ? record : null;
    } finally {
      record.busy = entered;
    }
  }

  public @Nullable ThreadRecord find(Thread thread) {
    return search(recordsOf(thread).at((int) model.platform.idOf(thread)), thread);
  }

  /** Returns the record of the thread that has an id, if it lives. */
  public @Nullable ThreadRecord find(long id) {
    for (Buckets<ThreadRecord> records : List.of(platformRecords, virtualRecords)) {
      for (Object entry : records.at((int) id)) {
        if (((ThreadRecord) entry).id == id) {
          return (ThreadRecord) entry;
        }
      }
    }
    return null;
  }

  /**
   * Returns a thread's record, making one if there is room. No event is reported yet.
   *
   * <p>It is kept apart from the making. While the JIT compiles a large method here, virtual
   * threads park in frames that are not compiled yet, which take four times the heap.
   */
  @DontInline
  public @Nullable ThreadRecord adopt(Thread thread) {
    ThreadRecord record = find(thread);
    if (record != null || model.stopped) {
      return record;
    }
    if (model.platform.isVirtual(thread) && virtualRecords.isFull()) {
      model.drops.add(Drops.Kind.THREADS);
      return null;
    }
    return create(thread);
  }

  @DontInline
  private @Nullable ThreadRecord create(Thread thread) {
    int hash = (int) model.platform.idOf(thread);
    Buckets<ThreadRecord> records = recordsOf(thread);
    while (true) {
      Object[] bucket = records.at(hash);
      ThreadRecord record = search(bucket, thread);
      if (record != null) {
        return record;
      }
      if (records.isFull() && !model.platform.isJvmService(thread)) {
        model.drops.add(Drops.Kind.THREADS);
        return null;
      }
      record = new ThreadRecord(model, thread);
      // Until it is classified, whatever that calls must not find the thread watched.
      record.hidden = true;
      if (records.add(hash, bucket, record)) {
        changes.incrementAndGet();
        try {
          classify(record);
        } finally {
          record.classified = true;
        }
        return record;
      }
    }
  }

  @DontInline
  private void classify(ThreadRecord record) {
    Object executor = model.platform.poolOf(record.thread);
    if (model.platform.isJvmService(record.thread)) {
      if (executor != null && model.platform.isJvmPool(executor)) {
        model.pools.carriers = executor;
      }
      return;
    }
    PoolRecord pool = executor == null ? null : model.pools.recordOf(executor, null);
    if (pool != null) {
      record.join(pool);
    } else {
      record.time.regroup(
          model.catalog.get(
              Series.Kind.GROUP, ThreadNames.groupOf(record.nameAsCode(), record.virtual)));
      record.hidden = false;
    }
  }

  /** Makes a thread the agent's own. Call it before the thread runs any hook. */
  public void hide(Thread thread) {
    ThreadRecord record = adopt(thread);
    if (record != null && record.pool == null) {
      record.hidden = true;
      record.own = true;
      record.time.regroup(null);
    }
  }

  /** Ends a thread that is about to terminate. */
  public void exit(Thread thread) {
    ThreadRecord record = find(thread);
    if (record != null) {
      record.busy = true;
      VarHandle.fullFence();
      if (model.stopped) {
        record.busy = false;
      } else {
        end(record);
      }
    }
  }

  /**
   * Closes a thread's scopes and forgets it. The caller is that thread, or it runs no more hooks.
   */
  public void end(ThreadRecord record) {
    if (record.ended) {
      return;
    }
    record.busy = true;
    record.depthBeforeFault = ThreadRecord.SOUND;
    try {
      record.end();
    } finally {
      record.ended = true;
      int slot = (int) record.id & (RECENT_SIZE - 1);
      if (RECENT[slot] == record) {
        RECENT[slot] = null;
      }
      recordsOf(record.thread).remove((int) record.id, record);
      changes.incrementAndGet();
    }
  }

  public List<ThreadRecord> all() {
    List<ThreadRecord> all = platformRecords.entries();
    all.addAll(virtualRecords.entries());
    return all;
  }

  /** Returns a number that changes whenever {@link #all} does. */
  public int version() {
    return changes.get();
  }

  /** Returns the record of the platform thread that runs the caller, whose ledger it may write. */
  public ThreadRecord currentCarrier() {
    Thread carrier = model.platform.currentCarrier();
    ThreadRecord record = recent(carrier, model.platform.idOf(carrier));
    return Objects.requireNonNull(
        record != null ? record : adopt(carrier), "no room for a carrier thread");
  }

  /** Makes every hook from now on do nothing, and waits for those that are under way. */
  public void stopHooks() {
    model.stopped = true;
    if (Running.model() == model) {
      Running.set(null);
    }
    for (ThreadRecord record : all()) {
      record.hidden = true;
    }
    HooksUnderWay.await(model);
    Arrays.fill(RECENT, null);
  }

  private static @Nullable ThreadRecord search(Object[] bucket, Thread thread) {
    for (Object entry : bucket) {
      if (((ThreadRecord) entry).thread == thread) {
        return (ThreadRecord) entry;
      }
    }
    return null;
  }
}
