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

  /** With its entry in a snapshot. */
  private static final int BYTES_PER_SLEEPER = 128;

  /**
   * Records of threads that have begun, where their ids do not collide. A slot is written when its
   * thread begins and ends, so reading it is all that a hook costs.
   */
  private static final @Nullable ThreadRecord[] RECENT = new ThreadRecord[RECENT_SIZE];

  private final Model model;
  private final Buckets<ThreadRecord> platformRecords = new Buckets<>(RECENT_SIZE / 4, RECENT_SIZE);
  private final Buckets<ThreadRecord> virtualRecords = new Buckets<>(RECENT_SIZE, RECENT_SIZE);

  private final Buckets<Sleeper> sleepers = new Buckets<>(RECENT_SIZE, Integer.MAX_VALUE);
  private volatile long bytesForVirtual = (long) RECENT_SIZE * BYTES_PER_VIRTUAL_THREAD;

  /** Counts the records that have come or gone. */
  private final AtomicInteger changes = new AtomicInteger();

  public ThreadTable(Model model) {
    this.model = model;
  }

  /** Virtual threads may take three quarters of the share, and platform threads what they leave. */
  public void fitToBudget() {
    long bytes = MemoryUse.THREADS.bytes();
    long ofPlatform = (long) platformRecords.size() * BYTES_PER_PLATFORM_THREAD;
    platformRecords.setCapacity(
        Math.max(bytes / 4, bytes - bytesOfVirtual()) / BYTES_PER_PLATFORM_THREAD);
    bytesForVirtual = Math.min(bytes * 3 / 4, bytes - ofPlatform);
    virtualRecords.setCapacity(bytesForVirtual / BYTES_PER_VIRTUAL_THREAD);
  }

  private long bytesOfVirtual() {
    return (long) virtualRecords.size() * BYTES_PER_VIRTUAL_THREAD
        + (long) sleepers.size() * BYTES_PER_SLEEPER;
  }

  /** Returns how many virtual threads are watched. */
  public int virtualCount() {
    return virtualRecords.size() + sleepers.size();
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

  /** Returns a thread's record. That of a {@link Sleeper} only the thread itself can get. */
  public @Nullable ThreadRecord find(Thread thread) {
    ThreadRecord record = search(recordsOf(thread).at((int) model.platform.idOf(thread)), thread);
    return record != null || thread != Thread.currentThread() ? record : wake(thread);
  }

  /** Returns a thread's record or, for a {@link Sleeper}, a copy that is only to be read. */
  public @Nullable ThreadRecord read(Thread thread) {
    ThreadRecord record = find(thread);
    Sleeper sleeper = record == null ? sleeperOf(model.platform.idOf(thread)) : null;
    // It may have woken between the two looks.
    return sleeper != null ? sleeper.unfold(model) : record != null ? record : find(thread);
  }

  /** Returns the same for the thread that has an id, if it lives. */
  public @Nullable ThreadRecord read(long id) {
    for (Buckets<ThreadRecord> records : List.of(platformRecords, virtualRecords)) {
      for (Object entry : records.at((int) id)) {
        if (((ThreadRecord) entry).id == id) {
          return (ThreadRecord) entry;
        }
      }
    }
    Sleeper sleeper = sleeperOf(id);
    return sleeper == null ? null : sleeper.unfold(model);
  }

  private @Nullable Sleeper sleeperOf(long id) {
    for (Object entry : sleepers.at((int) id)) {
      if (((Sleeper) entry).id() == id) {
        return (Sleeper) entry;
      }
    }
    return null;
  }

  /** Swaps the current thread's record for its small form. */
  @DontInline
  void replace(ThreadRecord record, Sleeper sleeper) {
    sleepers.put((int) record.id, sleeper);
    // A reader that still has the record must neither count nor end it.
    record.time.handOver();
    forget(record);
  }

  /** Swaps it back. If too many have woken, the thread is not watched any longer. */
  @DontInline
  private @Nullable ThreadRecord wake(Thread thread) {
    Sleeper sleeper = model.stopped ? null : sleeperOf(model.platform.idOf(thread));
    if (sleeper == null) {
      return null;
    }
    ThreadRecord record = sleeper.unfold(model);
    boolean hasRoom = !virtualRecords.isFull();
    if (!sleepers.remove((int) record.id, sleeper)) {
      return null;
    }
    if (hasRoom) {
      virtualRecords.put((int) record.id, record);
      changes.incrementAndGet();
      return record;
    }
    model.drops.add(Drops.Kind.THREADS);
    if (record.pool != null && record.ownTask != null) {
      // The task of a thread that has no record is counted whole when it ends.
      record.pool.countOutsideCells(-1);
    }
    end(record);
    return null;
  }

  /** Ends the threads that sleep. Call it once the hooks have stopped. */
  public void endSleepers() {
    for (Sleeper sleeper : sleepers.entries()) {
      if (sleepers.remove((int) sleeper.id(), sleeper)) {
        end(sleeper.unfold(model));
      }
    }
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
    if (model.platform.isVirtual(thread) && bytesOfVirtual() >= bytesForVirtual) {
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
      if (records == platformRecords && records.isFull() && !model.platform.isJvmService(thread)) {
        model.drops.add(Drops.Kind.THREADS);
        return null;
      }
      record = new ThreadRecord(model, thread, model.reserveIds(1));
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
      forget(record);
    }
  }

  private void forget(ThreadRecord record) {
    record.ended = true;
    int slot = (int) record.id & (RECENT_SIZE - 1);
    if (RECENT[slot] == record) {
      RECENT[slot] = null;
    }
    recordsOf(record.thread).remove((int) record.id, record);
    changes.incrementAndGet();
  }

  /** Returns the threads that have no record for now. Ask for {@link #all} first. */
  public List<Sleeper> sleepers() {
    return sleepers.entries();
  }

  /** Returns about so many of them, at random. */
  public List<Sleeper> sleepers(int most) {
    return sleepers.entries(most, (int) model.clock.now() >>> 4);
  }

  /** Returns how many threads {@link #all} has. */
  public int size() {
    return platformRecords.size() + virtualRecords.size();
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
