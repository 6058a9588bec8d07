package jompt.internal.tools.profile.workspan;

/** The exclusive locks that one thread holds, each with its work clock's time when it was taken. */
final class HeldLocks {
  private static final int MAX_HELD = 8;

  private final long[] locks = new long[MAX_HELD];
  private final long[] since = new long[MAX_HELD];
  private int count;

  /** When it is full the oldest goes, which may be a stamp that another thread has released. */
  void take(long lock, long work) {
    if (count == MAX_HELD) {
      remove(0);
    }
    locks[count] = lock;
    since[count++] = work;
  }

  /** Returns the work done under a lock that is now released, or 0 if it is not known. */
  long release(long lock, long work) {
    for (int index = count - 1; index >= 0; index--) {
      if (locks[index] == lock) {
        long nanos = work - since[index];
        remove(index);
        return nanos;
      }
    }
    return 0;
  }

  private void remove(int index) {
    count--;
    for (int later = index; later < count; later++) {
      locks[later] = locks[later + 1];
      since[later] = since[later + 1];
    }
  }
}
