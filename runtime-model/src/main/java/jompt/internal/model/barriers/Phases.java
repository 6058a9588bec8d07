package jompt.internal.model.barriers;

import org.jspecify.annotations.Nullable;

/** Tells which phase a barrier is in. Its rule supplies it. */
public interface Phases {
  /** Returns the number of the phase under way. The barrier is null once it has been collected. */
  int current(@Nullable Object barrier);

  /** The last party of a phase calls it before it lets the others go. */
  default void advance() {}

  /** Counts the phases of one barrier that does not count them itself. */
  final class Counted implements Phases {
    private static final int LINE_INTS = 16;

    /** The count is alone in the middle of a cache line. The barrier's own release publishes it. */
    private final int[] advances = new int[2 * LINE_INTS];

    @Override
    public int current(@Nullable Object barrier) {
      return advances[LINE_INTS];
    }

    @Override
    public void advance() {
      advances[LINE_INTS]++;
    }
  }
}
