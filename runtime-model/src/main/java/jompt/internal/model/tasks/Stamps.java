package jompt.internal.model.tasks;

import java.util.concurrent.atomic.AtomicReferenceArray;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.threads.Model;
import org.jspecify.annotations.Nullable;

/**
 * A fork's {@link Origin} as a number: the forker's slot here, and the coarse time. Each worker has
 * a slot, and all other threads share one, since their forks go to the common pool.
 *
 * <p>An actor's mailbox is one task that is submitted millions of times. Once it is old, each
 * reference stored in it makes the collector mark a card, which threads share. A number does not.
 *
 * <p>The slots outlive a detach, so that a stamp from before it is recognized as stale. A worker
 * that finds no slot stamps nothing.
 */
public final class Stamps {
  /** No stamp, and no slot. */
  public static final int NONE = 0;

  private static final int SLOT_BITS = 11;
  private static final int SLOT_MASK = (1 << SLOT_BITS) - 1;
  private static final int STEP_BITS = 10;
  private static final int PROBES = 8;

  private static final AtomicReferenceArray<@Nullable Forker> FORKERS =
      new AtomicReferenceArray<>(SLOT_MASK + 1);

  private record Forker(PoolRecord pool, int index) {}

  private Stamps() {}

  /** Returns the slot of a pool's forker, as {@link Origin} numbers them, or {@link #NONE}. */
  public static int slotFor(PoolRecord pool, int index) {
    long first = (((pool.id() * 31 + pool.run) * 0x9E3779B97F4A7C15L) >>> 40) + index + 1;
    for (int probe = 0; probe < PROBES; probe++) {
      int slot = 1 + (int) ((first + probe * 257L) % SLOT_MASK);
      Forker present = FORKERS.get(slot);
      if (present != null && present.pool == pool && present.index == index) {
        return slot;
      }
      boolean free =
          present == null
              || present.pool.run != pool.run
              || present.pool.hasEnded()
              || present.pool.refersTo(null);
      if (free && FORKERS.compareAndSet(slot, present, new Forker(pool, index))) {
        return slot;
      }
    }
    return NONE;
  }

  static long of(int slot, long coarseTime) {
    return slot == NONE ? NONE : ((coarseTime >>> STEP_BITS) << SLOT_BITS) | slot;
  }

  /** Returns what a stamp stands for, or null if an earlier run of the agent made it. */
  public static @Nullable Origin originOf(Model model, long stamp) {
    Forker forker = FORKERS.get((int) stamp & SLOT_MASK);
    if (forker == null || forker.pool.run != model.run) {
      return null;
    }
    return new Origin(forker.pool, forker.index, (stamp >>> SLOT_BITS) << STEP_BITS);
  }
}
