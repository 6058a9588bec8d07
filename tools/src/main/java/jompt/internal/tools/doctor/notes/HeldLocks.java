package jompt.internal.tools.doctor.notes;

import java.util.Arrays;
import jompt.ompt.OmptThread;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/**
 * The locks that one thread holds. Only that thread uses it, in callbacks, so a nesting that it has
 * reported before costs a few multiplications and no allocation.
 */
public final class HeldLocks {
  private static final int MAX_DEPTH = 8;
  private static final int REMEMBERED_NESTINGS = 64;

  private final WaitId[] held = new WaitId[MAX_DEPTH];
  private final boolean[] holdsToRead = new boolean[MAX_DEPTH];
  private int depth;
  private boolean wantsToRead;
  private long @Nullable [] reported;

  /** Notes a request, and returns whether it would make a nesting that is new to this thread. */
  public boolean request(WaitId lock, boolean toRead, boolean canBlock) {
    wantsToRead = toRead;
    if (depth == 0 || !canBlock || indexOf(lock) >= 0) {
      return false;
    }
    long hash = lock.value() * 2 + (toRead ? 1 : 0);
    for (int i = 0; i < depth; i++) {
      hash = hash * 0x9E3779B97F4A7C15L + held[i].value() * 2 + (holdsToRead[i] ? 1 : 0);
    }
    if (reported == null) {
      reported = new long[REMEMBERED_NESTINGS];
    }
    int slot = (int) ((hash * 0x9E3779B97F4A7C15L) >>> 40) % REMEMBERED_NESTINGS;
    boolean isNew = reported[slot] != hash;
    reported[slot] = hash;
    return isNew;
  }

  /** Describes the last request. */
  public Nesting nesting(OmptThread thread, WaitId lock) {
    WaitId[] locks = new WaitId[depth];
    System.arraycopy(held, 0, locks, 0, depth);
    return new Nesting(
        thread.id(),
        thread.javaThread().getName(),
        thread.site(),
        lock,
        wantsToRead,
        locks,
        Arrays.copyOf(holdsToRead, depth));
  }

  /** Notes that the last request was granted. Returns false if the thread holds too many. */
  public boolean acquired(WaitId lock) {
    if (depth == MAX_DEPTH) {
      return false;
    }
    held[depth] = lock;
    holdsToRead[depth++] = wantsToRead;
    return true;
  }

  /** Notes a release, in whatever order. */
  public void released(WaitId lock) {
    int index = indexOf(lock);
    if (index >= 0) {
      depth--;
      for (int i = index; i < depth; i++) {
        held[i] = held[i + 1];
        holdsToRead[i] = holdsToRead[i + 1];
      }
    }
  }

  private int indexOf(WaitId lock) {
    for (int i = depth - 1; i >= 0; i--) {
      if (held[i].value() == lock.value()) {
        return i;
      }
    }
    return -1;
  }
}
