package conformance.random;

import java.io.Serializable;
import java.util.List;

/**
 * A random program: one use of a construct, around the steps that run inside it.
 *
 * @param choice picks among a kind's variations
 */
public record Step(Kind kind, int choice, List<Step> inside) implements Serializable {
  /** Each is a method of {@link Interpreter}. */
  public enum Kind {
    THROW(false),
    INTERRUPT_SELF(false),
    TIMED_WAIT(false),
    SHARED_BARRIER(false),
    SHARED_PHASER(false),
    CATCH(true),
    LOCK(true),
    MONITOR(true),
    FORK(true),
    INVOKE(true),
    STREAM(true),
    SECTIONS(true),
    SUBMIT(true),
    SCHEDULE(true),
    STAGES(true),
    THREADS(true),
    BARRIER_TEAM(true),
    PHASER_TEAM(true);

    public final boolean nests;

    Kind(boolean nests) {
      this.nests = nests;
    }
  }

  @Override
  public String toString() {
    return kind + "/" + choice + (inside.isEmpty() ? "" : inside.toString());
  }
}
