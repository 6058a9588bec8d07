package jompt.internal.rules.barriers;

import static jompt.internal.rules.fields.Fields.MEMORY;

import java.lang.ref.WeakReference;
import java.util.concurrent.Phaser;
import jompt.internal.model.barriers.BarrierRecord;
import jompt.internal.rules.fields.Fields;
import org.jspecify.annotations.Nullable;

/** The state word of {@code Phaser}, summed over a tiered one. */
public final class JdkPhasers {
  private static final int MAX_DESCENDANTS = 1024;
  private static final int COUNT_MASK = 0xffff;
  private static final int EMPTY = 1;

  private static final long STATE = Fields.offset(Phaser.class, "state");

  private JdkPhasers() {}

  /** Returns the phase, which is negative once the phaser has terminated. */
  public static int phaseOf(Phaser root) {
    return (int) (MEMORY.getLongVolatile(root, STATE) >>> 32);
  }

  /** Returns the parties that are threads, not child phasers. */
  public static int parties(Phaser root, BarrierRecord barrier) {
    return count(root, barrier, false);
  }

  /** Returns those of them that have not arrived. */
  public static int unarrived(Phaser root, BarrierRecord barrier) {
    return count(root, barrier, true);
  }

  private static int count(Phaser root, BarrierRecord barrier, boolean onlyUnarrived) {
    int phase = phaseOf(root);
    int total = count(root, phase, onlyUnarrived);
    for (Descendant child = (Descendant) barrier.descendants.get();
        child != null;
        child = child.older) {
      Phaser phaser = child.get();
      // A child with parties of its own is one party of its parent.
      total += phaser == null ? 0 : Math.max(0, count(phaser, phase, onlyUnarrived) - 1);
    }
    return total;
  }

  private static int count(Phaser phaser, int rootPhase, boolean onlyUnarrived) {
    long state = MEMORY.getLongVolatile(phaser, STATE);
    int counts = (int) state;
    // A child learns of a new phase only when it is next used.
    boolean allUnarrived = (int) (state >>> 32) != rootPhase;
    return counts == EMPTY
        ? 0
        : onlyUnarrived && !allUnarrived ? counts & COUNT_MASK : counts >>> 16;
  }

  /** Remembers a phaser beneath a barrier's root. */
  public static void addDescendant(BarrierRecord barrier, Phaser phaser) {
    while (true) {
      Descendant newest = (Descendant) barrier.descendants.get();
      if ((newest != null && newest.number >= MAX_DESCENDANTS)
          || barrier.descendants.compareAndSet(newest, new Descendant(phaser, newest))) {
        return;
      }
    }
  }

  private static final class Descendant extends WeakReference<Phaser> {
    final @Nullable Descendant older;
    final int number;

    Descendant(Phaser phaser, @Nullable Descendant older) {
      super(phaser);
      this.older = older;
      this.number = older == null ? 1 : older.number + 1;
    }
  }
}
