package jompt.internal.model.resources;

import java.util.List;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.counters.Series;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.sites.ThreadNames;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** One resource: who holds its units, and where they took them. */
public final class ResourceRecord {
  public final ObjectRecord object;
  public final ResourceReader reader;

  /** The line that was last found to take a unit. It stands for takings that got no walk. */
  public volatile @Nullable Series lastTaker;

  final HoldTable holds = new HoldTable();
  volatile @Nullable Series lastWaiter;

  private volatile @Nullable Series series;
  private volatile long givenCapacity = ResourceReader.UNKNOWN;
  private volatile long lastReturn;
  private volatile boolean hasLostHolds;

  private ResourceRecord(ObjectRecord object, ResourceReader reader) {
    this.object = object;
    this.reader = reader;
  }

  /** Returns a resource's record, or null if there is no room for one. */
  public static @Nullable ResourceRecord of(
      ThreadRecord thread, Object resource, ResourceReader reader) {
    ObjectRecord object = thread.model.objects.recordOf(thread, resource);
    if (object == null) {
      return null;
    }
    Object part = object.part();
    return (part != null ? part : object.attach(new ResourceRecord(object, reader)))
            instanceof ResourceRecord record
        ? record
        : null;
  }

  /** Gives the capacity of a resource whose reader cannot tell it. */
  public void setCapacity(long capacity) {
    if (givenCapacity != capacity) {
      givenCapacity = capacity;
    }
  }

  /** Returns whether it was made with no units, as a semaphore is that only carries signals. */
  public boolean isSignal() {
    return givenCapacity == 0;
  }

  /** Returns how many units it has, or {@link ResourceReader#UNKNOWN}. */
  public long capacity() {
    Object resource = object.get();
    long read = resource == null ? ResourceReader.UNKNOWN : reader.capacity(resource);
    return read >= 0 ? read : givenCapacity;
  }

  /** Returns how many units are taken, or {@link ResourceReader#UNKNOWN}. */
  public long inUse() {
    Object resource = object.get();
    if (resource == null) {
      return 0;
    }
    long read = reader.inUse(resource);
    if (read >= 0) {
      return read;
    }
    long available = reader.available(resource);
    if (available >= 0) {
      return capacity() < 0 ? ResourceReader.UNKNOWN : Math.max(0, capacity() - available);
    }
    return hasLostHolds ? ResourceReader.UNKNOWN : holds().stream().mapToLong(Hold::units).sum();
  }

  /** Returns the units that were seen to be taken, and have not come back. */
  public List<Hold> holds() {
    return holds.all();
  }

  /** Returns a number that changes whenever units come back. */
  public long progress() {
    return lastReturn;
  }

  /** Returns its counters, or null if no unit has been asked for. */
  public @Nullable Series seriesIfNamed() {
    return series;
  }

  Series series(Model model) {
    Series known = series;
    if (known == null) {
      Object resource = object.get();
      String given = resource == null ? null : reader.name(resource);
      if (given != null) {
        object.site = Site.ofClass(ThreadNames.cut(given));
      }
      known =
          model.catalog.get(
              Series.Kind.RESOURCE, null, reader.kind(), object.siteOrHere(model.walks));
      series = known;
    }
    return known;
  }

  void add(Model model, Hold hold) {
    if (!holds.add(hold)) {
      hasLostHolds = true;
      model.drops.add(Drops.Kind.HOLDS);
    }
  }

  void returnedAt(long coarseTime) {
    if (lastReturn != coarseTime) {
      lastReturn = coarseTime;
    }
  }
}
