package jompt.internal.rules.library.paths;

import jompt.internal.model.tables.WeakEntry;
import jompt.internal.model.tables.WeakTable;

/** A figure that hooks note for each pool or resource, because no path leads to it. */
public final class RememberedGauge implements Gauge {
  private static final int WIDTH = 256;
  private static final int CAPACITY = 4096;

  private final WeakTable<Memory> memories = new WeakTable<>(WIDTH, CAPACITY);

  @Override
  public long read(Object subject) {
    Memory memory = memories.find(subject);
    return memory == null ? UNKNOWN : memory.value;
  }

  /** Returns whether there was room. */
  public boolean remember(Object subject, long value) {
    Memory memory = memories.find(subject);
    if (memory == null) {
      if (memories.isHalfFull()) {
        memories.sweep();
      }
      memory = memories.putIfAbsent(subject, new Memory(subject));
    }
    if (memory != null && memory.value != value) {
      memory.value = value;
    }
    return memory != null;
  }

  private static final class Memory extends WeakEntry {
    volatile long value = UNKNOWN;

    Memory(Object subject) {
      super(subject);
    }
  }
}
