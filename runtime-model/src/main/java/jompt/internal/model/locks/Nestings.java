package jompt.internal.model.locks;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.sites.CallSite;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.LockUse;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * Follows which locks one thread holds, and tells tools of each new way in which it nests them.
 *
 * <p>Most locks are taken alone, and cost two stores here: they get no record and no wait id. A
 * nesting is compared with the last one at the same place in the code, which is a few loads. Only
 * if it differs are its locks looked up, and only if this thread has not reported that combination
 * lately do tools hear of it. A place that nests ever new objects would pay that each time, so each
 * place has an allowance, and what exceeds it is counted as dropped.
 */
public final class Nestings {
  private static final int MAX_DEPTH = 8;
  private static final int PLACES = 64;
  private static final int REMEMBERED_COMBINATIONS = 256;
  private static final int LOOKS_AT_ONCE = 64;
  private static final long NANOS_PER_FURTHER_LOOK = 100_000_000;
  private static final long MIX = 0x9E3779B97F4A7C15L;

  /** A lock that is held twice is here twice. */
  private final @Nullable Object[] held = new Object[MAX_DEPTH];

  /** The identity hash of the site where each was taken. */
  private final int[] placeOfHold = new int[MAX_DEPTH];

  /** Has a bit for each position whose lock is held to read. */
  private int sharedBits;

  private int depth;
  private @Nullable Place @Nullable [] places;
  private long @Nullable [] reported;

  private Nestings() {}

  /** Notes that a thread asks for a lock, and takes it to be granted unless it is released. */
  @ForceInline
  public static void request(ThreadRecord thread, Object lock, boolean shared) {
    // If mutexes are reported, their hook comes next and needs the site too.
    Site site =
        thread.model.demand.mutexes()
            ? thread.peekCallSite(CallSite.Kind.MUTEX)
            : thread.takeCallSite(CallSite.Kind.MUTEX);
    Nestings own = of(thread);
    if (own.depth > 0) {
      own.nest(thread, lock, shared, site);
    }
    own.hold(thread, lock, shared, site);
  }

  /** Notes that a thread has got a lock by an attempt that could not have blocked for ever. */
  public static void gotWithoutRisk(ThreadRecord thread, Object lock, boolean shared) {
    of(thread).hold(thread, lock, shared, null);
  }

  /** Notes that a thread will ask for a lock again when its wait on a condition is over. */
  static void willReacquire(ThreadRecord thread, Object lock) {
    Nestings own = Locking.of(thread).nestings;
    int position = own == null ? -1 : own.find(lock);
    if (own != null && position >= 0 && position < own.depth - 1) {
      own.remove(position);
      request(thread, lock, false);
    }
  }

  /** Notes a release, in whatever order. */
  @ForceInline
  public static void release(ThreadRecord thread, Object lock) {
    Nestings own = Locking.of(thread).nestings;
    int position = own == null ? -1 : own.find(lock);
    if (own != null && position >= 0) {
      own.remove(position);
    }
  }

  private static Nestings of(ThreadRecord thread) {
    Nestings own = Locking.of(thread).nestings;
    if (own == null) {
      own = new Nestings();
      Locking.of(thread).nestings = own;
    }
    return own;
  }

  private void hold(ThreadRecord thread, Object lock, boolean shared, @Nullable Site site) {
    if (depth == MAX_DEPTH) {
      thread.model.drops.add(Drops.Kind.LOCK_ORDERS);
      return;
    }
    placeOfHold[depth] = site == null ? 0 : System.identityHashCode(site);
    sharedBits |= shared ? 1 << depth : 0;
    held[depth++] = lock;
  }

  private int find(Object lock) {
    int position = depth - 1;
    while (position >= 0 && held[position] != lock) {
      position--;
    }
    return position;
  }

  private void remove(int position) {
    depth--;
    for (int i = position; i < depth; i++) {
      held[i] = held[i + 1];
      placeOfHold[i] = placeOfHold[i + 1];
    }
    held[depth] = null;
    int below = (1 << position) - 1;
    sharedBits = (sharedBits & below) | ((sharedBits >>> 1) & ~below);
  }

  @DontInline
  private void nest(ThreadRecord thread, Object wanted, boolean shared, @Nullable Site site) {
    if (depth == MAX_DEPTH || find(wanted) >= 0 || thread.top.isRuntime()) {
      return;
    }
    int bits = sharedBits | (shared ? 1 << depth : 0);
    Place place = placeOf(site);
    if (!place.repeats(held, depth, wanted, bits) && place.allowsLook(thread)) {
      thread.mutexSite = site;
      look(thread, place, wanted, bits);
    }
  }

  private Place placeOf(@Nullable Site site) {
    if (places == null) {
      places = new Place[PLACES];
    }
    long hash = (System.identityHashCode(site) * 31L + placeOfHold[depth - 1]) * 31 + depth;
    int slot = slotOf(hash, PLACES);
    Place place = places[slot];
    if (place == null) {
      place = new Place();
      places[slot] = place;
    }
    return place;
  }

  private void look(ThreadRecord thread, Place place, Object wanted, int bits) {
    ObjectRecord[] records = new ObjectRecord[depth + 1];
    long hash = bits;
    for (int i = 0; i <= depth; i++) {
      ObjectRecord record =
          thread.model.objects.recordOf(i < depth ? Objects.requireNonNull(held[i]) : wanted);
      if (record == null) {
        place.spend(thread);
        return;
      }
      records[i] = record;
      hash = hash * MIX + record.value();
    }
    place.last = records;
    place.lastBits = bits;
    if (isNew(hash)) {
      place.spend(thread);
      report(thread, records, bits);
    }
  }

  private boolean isNew(long combination) {
    if (reported == null) {
      reported = new long[REMEMBERED_COMBINATIONS];
    }
    int slot = slotOf(combination, REMEMBERED_COMBINATIONS);
    boolean isNew = reported[slot] != combination;
    reported[slot] = combination;
    return isNew;
  }

  private void report(ThreadRecord thread, ObjectRecord[] records, int bits) {
    List<LockUse> uses = new ArrayList<>(depth);
    for (int i = 0; i < depth; i++) {
      if (!records[i].internal && find(Objects.requireNonNull(held[i])) == i) {
        uses.add(new LockUse(records[i], ((bits >>> i) & 1) != 0));
      }
    }
    if (!uses.isEmpty() && !records[depth].internal) {
      thread.inMutexEvent = true;
      thread.callbacks.lockNesting(
          thread, List.copyOf(uses), new LockUse(records[depth], ((bits >>> depth) & 1) != 0));
      thread.inMutexEvent = false;
    }
  }

  private static int slotOf(long hash, int slots) {
    return (int) ((hash * MIX) >>> 40) & (slots - 1);
  }

  /** One place in the code where locks nest, or several that share a slot. */
  private static final class Place {
    ObjectRecord[] last = {};
    int lastBits;
    private int looksLeft = LOOKS_AT_ONCE;
    private long lastGrant;
    private int skipped;

    boolean repeats(@Nullable Object[] held, int depth, Object wanted, int bits) {
      if (last.length != depth + 1 || lastBits != bits || !last[depth].refersTo(wanted)) {
        return false;
      }
      for (int i = 0; i < depth; i++) {
        if (!last[i].refersTo(held[i])) {
          return false;
        }
      }
      return true;
    }

    /** The first nesting that is skipped is counted at once, and the rest with the next look. */
    boolean allowsLook(ThreadRecord thread) {
      long earned = looksLeft > 0 ? 0 : thread.clock.coarse() - lastGrant;
      if (earned >= NANOS_PER_FURTHER_LOOK) {
        looksLeft = (int) Math.min(LOOKS_AT_ONCE, earned / NANOS_PER_FURTHER_LOOK);
        thread.model.drops.add(Drops.Kind.LOCK_ORDERS, Math.max(0, skipped - 1));
        skipped = 0;
      }
      if (looksLeft == 0 && skipped++ == 0) {
        thread.model.drops.add(Drops.Kind.LOCK_ORDERS);
      }
      return looksLeft > 0;
    }

    void spend(ThreadRecord thread) {
      looksLeft--;
      lastGrant = thread.clock.coarse();
    }
  }
}
