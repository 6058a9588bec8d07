package jompt.internal.model.locks;

import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
import jompt.ompt.Site;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/** An {@code atomic} update or an {@code ordered} turn, whose lock the runtime owns. */
public final class Exclusion {
  private final ObjectRecord record;
  private final MutexKind kind;
  private @Nullable Site site;
  private boolean entered;

  private Exclusion(ObjectRecord record, MutexKind kind, @Nullable Site site) {
    this.record = record;
    this.kind = kind;
    this.site = site;
  }

  /** Reports the attempt; returns null if it is not to be reported. */
  public static @Nullable Exclusion request(ThreadRecord thread, Object owner, MutexKind kind) {
    ObjectRecord record = Mutexes.acquire(thread, owner, kind, MutexImplementation.EXCLUSIVE);
    if (record == null) {
      return null;
    }
    Exclusion exclusion = new Exclusion(record, kind, thread.mutexSite);
    Locking.of(thread).requested = exclusion;
    return exclusion;
  }

  /** Reports that the thread has got the exclusion that it last asked for, if it has not yet. */
  public static void enterRequested(ThreadRecord thread) {
    Exclusion exclusion = Locking.of(thread).requested;
    if (exclusion != null) {
      exclusion.enter(thread);
    }
  }

  private void enter(ThreadRecord thread) {
    Locking.of(thread).requested = null;
    entered = true;
    thread.mutexSite = site;
    Mutexes.acquiredUnowned(thread, record, kind);
    site = thread.mutexSite;
  }

  /** Reports the release. An update that needed no function is entered only now. */
  public void leave(ThreadRecord thread) {
    if (!entered) {
      enter(thread);
    }
    thread.mutexSite = site;
    Mutexes.released(thread, record, kind);
  }

  public WaitId waitId() {
    return record;
  }
}
