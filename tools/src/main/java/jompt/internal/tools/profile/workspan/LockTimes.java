package jompt.internal.tools.profile.workspan;

/**
 * The work done under the locks that are held most. One thread writes. Locks that share a slot wear
 * each other down, so a time may be too low but is never too high.
 */
final class LockTimes {
  private static final int SLOT_BITS = 4;
  private static final long[] NONE = {};

  /** Pairs of a wait id and a time. */
  private long[] slots = NONE;

  void add(long lock, long nanos) {
    if (slots.length == 0) {
      slots = new long[2 << SLOT_BITS];
    }
    int at = 2 * (int) ((lock * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
    if (slots[at] == lock) {
      slots[at + 1] += nanos;
    } else if (slots[at + 1] >= nanos) {
      slots[at + 1] -= nanos;
    } else {
      slots[at + 1] = nanos - slots[at + 1];
      slots[at] = lock;
    }
  }

  void addAll(LockTimes other) {
    long[] theirs = other.slots;
    for (int at = 0; at < theirs.length; at += 2) {
      if (theirs[at + 1] > 0) {
        add(theirs[at], theirs[at + 1]);
      }
    }
  }

  /** Returns the most work under any one lock. */
  long most() {
    long most = 0;
    for (int at = 1; at < slots.length; at += 2) {
      most = Math.max(most, slots[at]);
    }
    return most;
  }
}
