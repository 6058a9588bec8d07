package jompt.internal.bridge;

import java.util.Objects;
import jompt.ompt.DataSlot;
import org.jspecify.annotations.Nullable;

/** Carries the tools' values on a thread, a region or a task. */
public abstract class DataCarrier {
  private @Nullable Object first;
  private @Nullable Object second;
  private @Nullable Object @Nullable [] rest;

  /** The array is made here, not on first use, because two tools may race to be first. */
  protected DataCarrier(int slots) {
    makeRoom(slots);
  }

  /** Call it before any value is set. */
  public final void makeRoom(int slots) {
    rest = slots > 2 ? new Object[slots - 2] : null;
  }

  /** The slot at one index of every carrier of a kind. */
  static final class Slot<O, T> implements DataSlot<O, T> {
    private final int index;

    Slot(int index) {
      this.index = index;
    }

    @Override
    @SuppressWarnings("unchecked") // Only set(), which takes a T, writes at this index.
    public @Nullable T get(O owner) {
      DataCarrier carrier = (DataCarrier) owner;
      if (index < 2) {
        return (T) (index == 0 ? carrier.first : carrier.second);
      }
      return (T) Objects.requireNonNull(carrier.rest)[index - 2];
    }

    @Override
    public void set(O owner, @Nullable T value) {
      DataCarrier carrier = (DataCarrier) owner;
      if (index == 0) {
        carrier.first = value;
      } else if (index == 1) {
        carrier.second = value;
      } else {
        Objects.requireNonNull(carrier.rest)[index - 2] = value;
      }
    }
  }
}
