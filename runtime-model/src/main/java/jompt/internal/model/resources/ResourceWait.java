package jompt.internal.model.resources;

import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.locks.Blame;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** A thread that asks for a unit of a resource. It counts as having waited only if it blocks. */
public final class ResourceWait extends Wait {
  private final ResourceReader reader;
  private @Nullable ResourceRecord resource;
  private boolean hasBlocked;

  ResourceWait(ThreadRecord thread, @Nullable ResourceRecord resource, ResourceReader reader) {
    super(
        thread,
        ThreadState.WAIT_SEMAPHORE,
        resource != null ? resource.object : thread.thread,
        null,
        false);
    this.resource = resource;
    this.reader = reader;
  }

  /** Names the resource, in a call that finds it only on the way, and returns its record. */
  public @Nullable ResourceRecord setResource(Object found) {
    if (resource == null) {
      resource = ResourceRecord.of(thread, found, reader);
      await(found);
    }
    return resource;
  }

  public @Nullable ResourceRecord resource() {
    return resource;
  }

  /** Returns the resource if the thread has had to block for it. */
  public @Nullable ResourceRecord blockedOn() {
    return hasBlocked ? resource : null;
  }

  /** Ends the attempt, which has got a unit unless that is null. */
  public void finish(@Nullable Object unit) {
    close();
    if (resource != null && unit != null) {
      Resources.took(thread, resource, unit, 1);
    }
  }

  @Override
  public void blocks() {
    super.blocks();
    hasBlocked = true;
    if (resource != null) {
      resource.series(thread.model);
    }
  }

  @Override
  public @Nullable Series contendedSeries() {
    ResourceRecord awaited = blockedOn();
    return awaited == null ? null : awaited.seriesIfNamed();
  }

  @Override
  protected void end() {
    ResourceRecord awaited = blockedOn();
    if (awaited == null) {
      return;
    }
    Series series = awaited.series(thread.model);
    addTo(series);
    Series site = awaited.lastWaiter;
    if (thread.thread == Thread.currentThread()
        && thread.model.walks.allows(
            site == null ? WalkBudget.Purpose.NAME : WalkBudget.Purpose.WAITER)) {
      site = Blame.seriesHere(thread, Series.Kind.WAITER, series);
      awaited.lastWaiter = site;
    }
    if (site != null) {
      thread.ledger().cell(site).counts[Layout.NANOS] += nanos();
    }
  }
}
