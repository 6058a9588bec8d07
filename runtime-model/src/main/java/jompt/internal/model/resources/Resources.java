package jompt.internal.model.resources;

import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.counters.Series;
import jompt.internal.model.locks.Blame;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import org.jspecify.annotations.Nullable;

/**
 * What threads do with a resource's units.
 *
 * <p>Finding the taker's line costs a stack walk. A thread that seldom takes a unit gets one each
 * time, out of a budget that the busy threads cannot spend. Their takings are sampled, and the
 * agent's thread looks into any that stays out long.
 */
public final class Resources {
  private static final long SELDOM_NANOS = 50_000_000;

  private Resources() {}

  /**
   * Begins an attempt to take a unit, unless it is part of another wait. The resource may follow.
   */
  @DontInline
  public static @Nullable ResourceWait beginTake(
      ThreadRecord thread, @Nullable Object resource, ResourceReader reader) {
    return Waits.isWaiting(thread)
        ? null
        : thread.push(
            new ResourceWait(
                thread,
                resource == null ? null : ResourceRecord.of(thread, resource, reader),
                reader));
  }

  /** Notes that a thread has got a unit or, if that is null, some that are all alike. */
  @DontInline
  public static void took(
      ThreadRecord thread, ResourceRecord resource, @Nullable Object unit, int units) {
    Model model = thread.model;
    Series series = resource.series(model);
    long now = thread.clock.coarse();
    boolean isSeldom = !(thread.lastHold instanceof Hold last) || now - last.since >= SELDOM_NANOS;
    Series site = null;
    if ((isSeldom && model.walks.allows(WalkBudget.Purpose.TAKER))
        || model.walks.allows(
            resource.lastTaker == null ? WalkBudget.Purpose.NAME : WalkBudget.Purpose.SAMPLE)) {
      site = Blame.seriesHere(thread, Series.Kind.HOLDER, series);
      resource.lastTaker = site;
    }
    Hold hold = new Hold(thread.id, now, keyOf(thread, unit), units, site);
    resource.add(model, hold);
    thread.lastHold = hold;
    thread.mayBeMissed = true;
    thread.callbacks.resourceTaken(thread, resource.object, units);
  }

  /** Notes that a unit comes back. One that was not seen to be taken is ignored. */
  @DontInline
  public static void giveBack(ThreadRecord thread, Object resource, Object unit) {
    ObjectRecord object = thread.model.objects.find(thread, resource);
    if (object != null && object.part() instanceof ResourceRecord record) {
      giveBack(thread, record, unit);
    }
  }

  /** The same, for a caller that has the record. */
  public static void giveBack(ThreadRecord thread, ResourceRecord resource, Object unit) {
    resource.returnedAt(thread.clock.coarse());
    if (resource.holds.remove(keyOf(thread, unit)) != null) {
      thread.callbacks.resourceReturned(thread, resource.object, 1);
    }
  }

  /** Notes that units which are all alike come back: the thread's own, and then anyone's. */
  @DontInline
  public static void giveBackAlike(ThreadRecord thread, ResourceRecord resource, int units) {
    resource.returnedAt(thread.clock.coarse());
    int left = units;
    while (left > 0) {
      Hold own = resource.holds.remove(keyOf(thread, null));
      Hold hold = own != null ? own : resource.holds.removeAny();
      if (hold == null) {
        break;
      }
      if (hold.units > left) {
        resource.add(
            thread.model,
            new Hold(hold.threadId, hold.since, hold.key, hold.units - left, hold.site));
      }
      left -= hold.units;
    }
    thread.callbacks.resourceReturned(thread, resource.object, units);
  }

  private static int keyOf(ThreadRecord thread, @Nullable Object unit) {
    return unit == null ? (int) thread.id : System.identityHashCode(unit);
  }
}
