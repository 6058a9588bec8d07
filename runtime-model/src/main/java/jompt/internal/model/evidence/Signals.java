package jompt.internal.model.evidence;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The last few threads that have signalled one lock's conditions, or were signalled by them. */
public final class Signals {
  private static final int REMEMBERED = 8;

  // Only the lock's holder writes. A reader may see a note that is half written, and be misled.
  private final long[] threadIds = new long[REMEMBERED];
  private final int[] conditions = new int[REMEMBERED];
  private final boolean[] waited = new boolean[REMEMBERED];
  private int next;

  public void note(Object condition, long signallerId, long waiterId) {
    int hash = System.identityHashCode(condition);
    note(hash, signallerId, false);
    note(hash, waiterId, true);
  }

  private void note(int condition, long threadId, boolean asWaiter) {
    for (int i = 0; i < REMEMBERED; i++) {
      if (threadIds[i] == threadId && conditions[i] == condition && waited[i] == asWaiter) {
        return;
      }
    }
    threadIds[next] = threadId;
    conditions[next] = condition;
    waited[next] = asWaiter;
    next = (next + 1) % REMEMBERED;
  }

  /**
   * Returns who is likely to signal a condition, the latest first: those who have, and those who
   * have waited on another of the same lock, as a queue's consumer does.
   */
  public List<Long> signallersOf(Object condition) {
    int hash = System.identityHashCode(condition);
    Set<Long> ids = new LinkedHashSet<>();
    for (int age = 1; age <= REMEMBERED; age++) {
      int i = Math.floorMod(next - age, REMEMBERED);
      if (threadIds[i] != 0 && (conditions[i] == hash) != waited[i]) {
        ids.add(threadIds[i]);
      }
    }
    return List.copyOf(ids);
  }
}
