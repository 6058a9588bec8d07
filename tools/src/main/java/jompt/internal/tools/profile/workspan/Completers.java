package jompt.internal.tools.profile.workspan;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * For each {@code CountedCompleter} that has been counted down and has not completed, the longest
 * chain among the tasks that counted. The table has a fixed size and takes no lock.
 */
final class Completers {
  static final int CAPACITY = 1 << 14;
  private static final int PROBES = 8;

  private record Entry(long id, RegionRun region, Chain chain) {}

  private final AtomicReferenceArray<@Nullable Entry> table = new AtomicReferenceArray<>(CAPACITY);

  /** Notes that a task has counted down, and returns false if there was no room for that. */
  boolean count(long id, RegionRun region, Chain chain) {
    while (true) {
      int index = find(id);
      if (index < 0) {
        return false;
      }
      Entry known = table.get(index);
      boolean same = known != null && known.id() == id;
      if (same || isFree(known)) {
        Chain longest = known != null && same ? known.chain().join(chain) : chain;
        if (table.compareAndSet(index, known, new Entry(id, region, longest))) {
          return true;
        }
      }
    }
  }

  /** Forgets a completer and returns the longest chain that was counted towards it. */
  Chain complete(long id, RegionRun region) {
    Chain longest = Chain.EMPTY;
    // Two first counts that race may each have taken a place.
    for (int probe = 0; probe < PROBES; probe++) {
      Entry entry = table.get(indexOf(id, probe));
      if (entry != null && entry.id() == id) {
        table.compareAndSet(indexOf(id, probe), entry, null);
        if (entry.region() == region) {
          longest = longest.join(entry.chain());
        }
      }
    }
    return longest;
  }

  /** Returns the place of {@code id}, else a free one, else -1. */
  private int find(long id) {
    int free = -1;
    for (int probe = 0; probe < PROBES; probe++) {
      Entry entry = table.get(indexOf(id, probe));
      if (isFree(entry)) {
        free = free < 0 ? indexOf(id, probe) : free;
      } else if (entry != null && entry.id() == id) {
        return indexOf(id, probe);
      }
    }
    return free;
  }

  private static boolean isFree(@Nullable Entry entry) {
    return entry == null || entry.region().hasEnded();
  }

  private static int indexOf(long id, int probe) {
    return ((int) ((id * 0x9E3779B97F4A7C15L) >>> 40) + probe) & (CAPACITY - 1);
  }
}
