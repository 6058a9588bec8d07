package jompt.internal.model.objects;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.tables.WeakEntry;
import jompt.ompt.MutexKind;
import jompt.ompt.Site;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/** The wait id of one object, and what is known about it. */
public final class ObjectRecord extends WeakEntry implements WaitId {
  private static final AtomicReferenceFieldUpdater<ObjectRecord, Object> PART =
      AtomicReferenceFieldUpdater.newUpdater(ObjectRecord.class, Object.class, "part");
  private static final AtomicReferenceFieldUpdater<ObjectRecord, MutexKind> ANNOUNCED =
      AtomicReferenceFieldUpdater.newUpdater(ObjectRecord.class, MutexKind.class, "announcedAs");

  /** Where the object was created, or else first used. */
  public volatile @Nullable Site site;

  /** Whether this is a lock inside a pool or a barrier, and so not the application's. */
  public volatile boolean internal;

  private final long id;
  private final String className;
  private volatile @Nullable Object part;
  private volatile @Nullable MutexKind announcedAs;

  /** Whether the tools have returned from {@code lock_init}. */
  public volatile boolean initReported;

  ObjectRecord(Object object, long id) {
    super(object);
    this.id = id;
    this.className = object.getClass().getName();
  }

  /**
   * Returns the lock's account, the barrier's or the resource's record, or the future's producer.
   */
  public @Nullable Object part() {
    return part;
  }

  /** Sets the part unless there is one, and returns the one that there is. */
  public Object attach(Object fresh) {
    PART.compareAndSet(this, null, fresh);
    return Objects.requireNonNull(part);
  }

  public void replacePart(Object fresh) {
    part = fresh;
  }

  /** Returns true to the one caller that is to report {@code lock_init}. */
  public boolean announceAs(MutexKind kind) {
    return announcedAs == null && ANNOUNCED.compareAndSet(this, null, kind);
  }

  public @Nullable MutexKind announcedAs() {
    return announcedAs;
  }

  /** Returns the site, taking the current one if there is none yet, or else the class. */
  public Site siteOrHere(WalkBudget walks) {
    Site known = site;
    if (known == null) {
      Site here = walks.allows(WalkBudget.Purpose.NAME) ? Stacks.creationOf(this) : null;
      known = here != null ? here : Site.ofClass(className);
      site = known;
    }
    return known;
  }

  @Override
  public long value() {
    return id;
  }

  @Override
  public String name() {
    Site known = site;
    return known == null ? className : known.toString();
  }
}
