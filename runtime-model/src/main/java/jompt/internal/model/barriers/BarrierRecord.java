package jompt.internal.model.barriers;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import jompt.internal.model.counters.Series;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.threads.RegionRecord;
import jompt.internal.model.threads.ThreadRecord;
import org.jspecify.annotations.Nullable;

/** One {@code CyclicBarrier}, or the root of a {@code Phaser}. */
public final class BarrierRecord {
  private static final int REMEMBERED_ARRIVERS = 32;

  /** The phasers beneath this root, as the rules keep them. */
  public final AtomicReference<@Nullable Object> descendants = new AtomicReference<>();

  final ObjectRecord object;
  public final Series series;
  final PhaseAccount account = new PhaseAccount();
  final AtomicReference<@Nullable RegionRecord> team = new AtomicReference<>();

  /** Whether the barrier has an action, or an {@code onAdvance} of the application's. */
  final boolean hasAction;

  final Phases phases;

  private final AtomicReferenceArray<@Nullable Arrival> arrivals =
      new AtomicReferenceArray<>(REMEMBERED_ARRIVERS);
  private final AtomicInteger arrivers = new AtomicInteger();

  private BarrierRecord(ObjectRecord object, Series series, boolean hasAction, Phases phases) {
    this.object = object;
    this.series = series;
    this.hasAction = hasAction;
    this.phases = phases;
  }

  /** Returns a barrier's record if it has one. */
  public static @Nullable BarrierRecord find(ThreadRecord thread, Object barrier) {
    if (thread.lastArrival instanceof Arrival last && last.barrier.object.refersTo(barrier)) {
      return last.barrier;
    }
    ObjectRecord record = thread.model.objects.find(barrier);
    return record != null && record.part() instanceof BarrierRecord known ? known : null;
  }

  /** Makes a barrier's record, and names it by this site if its creation was not seen. */
  public static BarrierRecord create(
      ThreadRecord thread, Object barrier, String kind, boolean hasAction, Phases phases) {
    ObjectRecord record = thread.model.objects.recordOrStandIn(thread, barrier);
    Series series =
        thread.model.catalog.get(
            Series.Kind.BARRIER, null, kind, record.siteOrHere(thread.model.walks));
    return (BarrierRecord) record.attach(new BarrierRecord(record, series, hasAction, phases));
  }

  /** Returns the number of the phase under way. */
  public int phase() {
    return phases.current(object.get()) & Integer.MAX_VALUE;
  }

  /** Returns whether any party is known to be waiting, so that a late one has blame to take. */
  public boolean hasBlameToShare() {
    return account.isOpen();
  }

  public List<Arrival> arrivals() {
    List<Arrival> all = new ArrayList<>();
    for (int i = 0; i < REMEMBERED_ARRIVERS; i++) {
      Arrival arrival = arrivals.get(i);
      if (arrival != null) {
        all.add(arrival);
      }
    }
    return all;
  }

  Arrival arrivalOf(ThreadRecord thread) {
    if (thread.lastArrival instanceof Arrival last && last.barrier == this) {
      return last;
    }
    Arrival arrival = findOrAddArrival(thread);
    thread.lastArrival = arrival;
    return arrival;
  }

  private Arrival findOrAddArrival(ThreadRecord thread) {
    for (int i = 0; i < REMEMBERED_ARRIVERS; i++) {
      Arrival known = arrivals.get(i);
      if (known == null) {
        break;
      }
      if (known.threadId() == thread.id) {
        return known;
      }
    }
    Arrival fresh = new Arrival(this, thread);
    arrivals.set(arrivers.getAndIncrement() & (REMEMBERED_ARRIVERS - 1), fresh);
    return fresh;
  }
}
