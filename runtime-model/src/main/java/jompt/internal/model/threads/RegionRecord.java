package jompt.internal.model.threads;

import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import jompt.internal.bridge.DataCarrier;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.objects.PoolRecord;
import jompt.ompt.Invoker;
import jompt.ompt.Pool;
import jompt.ompt.Region;
import jompt.ompt.Site;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/**
 * A parallel region. Its wait id is that of its join barrier.
 *
 * <p>Tools free a region's data at {@code parallel_end}, so no callback may carry the region after
 * that, yet a region may end while other members run. A member therefore pins the region in its own
 * record before it checks for the end, and the primary, having marked the end, lets the hooks that
 * have it pinned return. That is the only time that a hook waits for another thread: it spins, for
 * about as long as one callback takes, and gives up rather than stall the application.
 */
public final class RegionRecord extends DataCarrier implements Region, WaitId {
  /** Members beyond this many get a new index when they come back. */
  private static final int REMEMBERED_MEMBERS = 256;

  private static final long PATIENCE_NANOS = 200_000_000;

  // A tiny stream has no time to allocate atomics.
  private static final AtomicIntegerFieldUpdater<RegionRecord> JOINED =
      AtomicIntegerFieldUpdater.newUpdater(RegionRecord.class, "joined");
  private static final AtomicIntegerFieldUpdater<RegionRecord> SHORT_CIRCUITS =
      AtomicIntegerFieldUpdater.newUpdater(RegionRecord.class, "shortCircuits");
  private static final AtomicReferenceFieldUpdater<RegionRecord, Seat> SEATS =
      AtomicReferenceFieldUpdater.newUpdater(RegionRecord.class, Seat.class, "seats");

  public final @Nullable PoolRecord pool;
  public final long encounteringId;

  /** The scope that the caller was in. It is cleared at the end, so as not to keep the caller. */
  public @Nullable Scope caller;

  private final long id;
  private final long primaryId;
  private final Kind kind;
  private final Invoker invoker;
  private final List<Site> callers;
  private final int requestedSize;
  private final boolean serialized;

  /** How many threads have joined, besides the primary. */
  private volatile int joined;

  private volatile @Nullable Seat seats;
  private volatile int shortCircuits;
  private boolean open;

  /** One more than the time of the end, or 0. A volatile field's first value would cost a fence. */
  private volatile long afterEnd;

  /** A size of 0 means that the region is serialized. The callers begin with its site. */
  public RegionRecord(
      ThreadRecord primary,
      Kind kind,
      Invoker invoker,
      @Nullable PoolRecord pool,
      int size,
      List<Site> callers) {
    super(primary.model.demand.regionSlots());
    this.id = primary.newId();
    this.primaryId = primary.id;
    this.kind = kind;
    this.invoker = invoker;
    this.pool = pool;
    this.serialized = size == 0;
    this.requestedSize = Math.max(1, size);
    this.callers = callers;
    this.caller = primary.top;
    this.encounteringId = primary.top.task.id();
  }

  /** Returns whether a thread that runs one of this region's tasks does so as a member. */
  public boolean admits(ThreadRecord thread) {
    boolean isOpen = open;
    VarHandle.acquireFence();
    if (!isOpen || hasEnded() || (serialized && thread.id != primaryId)) {
      return false;
    }
    if (thread.id != primaryId && thread.top.membershipOf(this) == null) {
      // The primary looks for pins among the seats.
      thread.joiningIndex = indexOf(thread);
    }
    return pin(thread);
  }

  /**
   * Returns whether the region is still open. If so, it stays open until the current hook returns.
   */
  public boolean pin(ThreadRecord thread) {
    if (thread.id != primaryId && thread.model.tracksTasks && !hasEnded()) {
      thread.pinned = id;
    }
    return !hasEnded();
  }

  public boolean hasEnded() {
    return afterEnd != 0;
  }

  public long endedAt() {
    long after = afterEnd;
    return after == 0 ? Clock.NEVER : after - 1;
  }

  public void markOpen() {
    VarHandle.releaseFence();
    open = true;
  }

  public void markEnded(ThreadRecord primary, long now) {
    afterEnd = now + 1;
    caller = null;
    for (Seat seat = seats == null ? null : SEATS.getAndSet(this, null);
        seat != null;
        seat = seat.next) {
      while (seat.thread.isInHookThatPins(id) && primary.clock.now() - now < PATIENCE_NANOS) {
        Thread.onSpinWait();
      }
    }
  }

  /** Returns true once. */
  public boolean isFirstShortCircuit() {
    return shortCircuits == 0 && SHORT_CIRCUITS.compareAndSet(this, 0, 1);
  }

  /** Returns the index of a member other than the primary: the same each time that it joins. */
  private int indexOf(ThreadRecord thread) {
    for (Seat seat = seats; seat != null; seat = seat.next) {
      if (seat.thread == thread) {
        return seat.index;
      }
    }
    int index = JOINED.incrementAndGet(this);
    if (index <= REMEMBERED_MEMBERS) {
      Seat taken;
      do {
        taken = seats;
      } while (!SEATS.compareAndSet(this, taken, new Seat(thread, index, taken)));
    }
    return index;
  }

  /** Returns the greater of the requested size and the number of threads that have joined. */
  public int teamSize() {
    return Math.max(requestedSize, joined + 1);
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public Site site() {
    return callers.get(0);
  }

  @Override
  public int requestedSize() {
    return requestedSize;
  }

  @Override
  public boolean isSerialized() {
    return serialized;
  }

  @Override
  public Invoker invoker() {
    return invoker;
  }

  @Override
  public @Nullable Pool pool() {
    return pool;
  }

  @Override
  public List<Site> callers() {
    return callers;
  }

  @Override
  public long value() {
    return id;
  }

  @Override
  public String name() {
    return site().toString();
  }

  private record Seat(ThreadRecord thread, int index, @Nullable Seat next) {}
}
