package jompt.internal.tools.profile.workspan;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The longest chain that has led to each latch, future, ended thread, pool and barrier phase, for
 * whoever goes on from there. The table has a fixed size, forgets its oldest, and takes no lock.
 */
final class HandOffs {
  static final int CAPACITY = 1 << 12;
  static final int PHASES = 4;
  private static final int PROBES = 4;

  /** {@code inRegion} is the chain within {@code region}, if the signal came from one. */
  record Signal(long key, long time, Chain inProgram, @Nullable RegionRun region, Chain inRegion) {}

  private final AtomicReferenceArray<@Nullable Signal> table = new AtomicReferenceArray<>(CAPACITY);
  private volatile boolean hasForgotten;

  /** Returns a key for a phase. No party is more than a phase or two ahead, so a few suffice. */
  static long keyOf(long barrier, int phase) {
    return -(PHASES * barrier + (phase & (PHASES - 1)));
  }

  boolean hasForgotten() {
    return hasForgotten;
  }

  void give(long key, Strand giver, long now) {
    Chain chain = giver.chainAt(now);
    RegionRun region = giver.region();
    Signal signal =
        new Signal(key, now, region == null ? chain : region.inProgram(chain), region, chain);
    while (true) {
      int index = placeFor(key);
      Signal known = table.get(index);
      if (known != null
          && known.key == key
          && known.inProgram.length() >= signal.inProgram.length()) {
        return;
      }
      if (table.compareAndSet(index, known, signal)) {
        if (known != null && known.key != key && !hasForgotten) {
          hasForgotten = true;
        }
        return;
      }
    }
  }

  /**
   * Makes a strand depend on a signal, and returns by how much that was ahead of it; -1 if there is
   * none.
   */
  long take(long key, Strand taker, long now) {
    Signal signal = table.get(placeFor(key));
    if (signal == null || signal.key != key) {
      return -1;
    }
    long lead = signal.inProgram.length() - taker.chainInProgram(now).length();
    if (signal.region != null && signal.region == taker.region()) {
      taker.follow(signal.inRegion, now);
    } else {
      taker.followInProgram(signal.inProgram, now);
    }
    return Math.max(0, lead);
  }

  /** Returns the key's place, else a free one, else the oldest. Places are never freed. */
  private int placeFor(long key) {
    int oldest = -1;
    long oldestTime = 0;
    for (int probe = 0; probe < PROBES; probe++) {
      int index = ((int) ((key * 0x9E3779B97F4A7C15L) >>> 40) + probe) & (CAPACITY - 1);
      Signal signal = table.get(index);
      if (signal == null || signal.key == key) {
        return index;
      }
      if (oldest < 0 || signal.time - oldestTime < 0) {
        oldest = index;
        oldestTime = signal.time;
      }
    }
    return oldest;
  }
}
