package jompt.internal.model.evidence;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import jompt.ompt.ExceptionCopy;
import org.jspecify.annotations.Nullable;

/** The fates of the last threads that failed, or that ended after others had relied on them. */
public final class Fates {
  private static final int SLOTS = 128;

  private final AtomicReferenceArray<@Nullable Fate> byThread = new AtomicReferenceArray<>(SLOTS);

  public void failed(long threadId, String name, ExceptionCopy failure) {
    byThread.set(slotOf(threadId), new Fate(threadId, name, false, failure));
  }

  /** Notes an end. An ordinary one does not push another thread's failure out. */
  public void ended(long threadId, String name) {
    Fate before = byThread.get(slotOf(threadId));
    if (before == null || before.failure() == null || before.threadId() == threadId) {
      byThread.set(
          slotOf(threadId),
          new Fate(threadId, name, true, before == null ? null : before.failure()));
    }
  }

  public @Nullable Fate of(long threadId) {
    Fate fate = byThread.get(slotOf(threadId));
    return fate != null && fate.threadId() == threadId ? fate : null;
  }

  /** Returns all that are remembered. */
  public List<Fate> all() {
    List<Fate> fates = new ArrayList<>();
    for (int slot = 0; slot < SLOTS; slot++) {
      Fate fate = byThread.get(slot);
      if (fate != null) {
        fates.add(fate);
      }
    }
    return fates;
  }

  private static int slotOf(long threadId) {
    return (int) threadId & (SLOTS - 1);
  }
}
