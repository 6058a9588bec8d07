package jompt.internal.model.waits;

import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.ompt.Site;
import jompt.ompt.SyncKind;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** A wait for several tasks, or for a pool to drain. */
final class Taskgroup extends Wait {
  private final @Nullable Site site;

  Taskgroup(ThreadRecord thread, Object object, @Nullable Site site) {
    super(thread, ThreadState.WAIT_TASKGROUP, object, SyncKind.TASKGROUP, false);
    this.site = site;
  }

  @Override
  public @Nullable Site sharedSite() {
    return site;
  }

  @Override
  public @Nullable Site takeSyncSite(SyncKind kind) {
    return site;
  }
}
