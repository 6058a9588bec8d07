package jompt.internal.model.objects;

import jompt.internal.bridge.DataCarrier;
import jompt.internal.bridge.Dispatcher;
import jompt.internal.model.counters.Ledger;
import jompt.ompt.OmptThread;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** A thread as the tables of objects see it: it remembers what it met last, to spare a look-up. */
public abstract class ObjectUser extends DataCarrier implements OmptThread {
  public final Dispatcher callbacks;

  @Nullable ObjectRecord lastObject;
  @Nullable PoolRecord lastPool;
  @Nullable TaskKind lastKind;

  protected ObjectUser(int dataSlots, Dispatcher callbacks) {
    super(dataSlots);
    this.callbacks = callbacks;
  }

  /** Returns the ledger that the running platform thread may write for this one. */
  public abstract Ledger ledger();

  /** Returns the pool that it has used last. */
  public final @Nullable PoolRecord lastPool() {
    return lastPool;
  }

  /** Returns the site of the last kind of task that it has met. */
  public final Site lastTaskSite() {
    return lastKind == null ? Site.UNKNOWN : lastKind.site();
  }
}
