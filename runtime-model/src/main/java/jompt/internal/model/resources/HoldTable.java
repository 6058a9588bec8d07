package jompt.internal.model.resources;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The holds of one resource. It grows by adding a table four times the size, so nothing is ever
 * moved and any thread may add or remove at any time. A hold lies near its key if there is room.
 */
final class HoldTable {
  private static final int FIRST_SIZE = 16;
  private static final int LAST_SIZE = 1024;
  private static final int NEAR = 16;

  private final AtomicReferenceArray<@Nullable Hold> slots;
  private final AtomicReference<@Nullable HoldTable> next = new AtomicReference<>();

  HoldTable() {
    this(FIRST_SIZE);
  }

  private HoldTable(int size) {
    slots = new AtomicReferenceArray<>(size);
  }

  /** Returns whether there was room. */
  boolean add(Hold hold) {
    boolean isLast = slots.length() == LAST_SIZE;
    for (int probe = 0; probe < (isLast ? LAST_SIZE : NEAR); probe++) {
      int slot = slotOf(hold.key, probe);
      if (slots.get(slot) == null && slots.compareAndSet(slot, null, hold)) {
        return true;
      }
    }
    if (!isLast && next.get() == null) {
      next.compareAndSet(null, new HoldTable(4 * slots.length()));
    }
    return !isLast && Objects.requireNonNull(next.get()).add(hold);
  }

  /** Removes and returns a hold with a key. */
  @Nullable Hold remove(int key) {
    for (int probe = 0; probe < (slots.length() == LAST_SIZE ? LAST_SIZE : NEAR); probe++) {
      int slot = slotOf(key, probe);
      Hold hold = slots.get(slot);
      if (hold != null && hold.key == key && slots.compareAndSet(slot, hold, null)) {
        return hold;
      }
    }
    HoldTable larger = next.get();
    return larger == null ? null : larger.remove(key);
  }

  /** Removes and returns whichever hold comes first. */
  @Nullable Hold removeAny() {
    for (int slot = 0; slot < slots.length(); slot++) {
      Hold hold = slots.get(slot);
      if (hold != null && slots.compareAndSet(slot, hold, null)) {
        return hold;
      }
    }
    HoldTable larger = next.get();
    return larger == null ? null : larger.removeAny();
  }

  List<Hold> all() {
    HoldTable larger = next.get();
    List<Hold> all = larger == null ? new ArrayList<>() : larger.all();
    for (int slot = 0; slot < slots.length(); slot++) {
      Hold hold = slots.get(slot);
      if (hold != null) {
        all.add(hold);
      }
    }
    return all;
  }

  private int slotOf(int key, int probe) {
    return (key + probe) & (slots.length() - 1);
  }
}
