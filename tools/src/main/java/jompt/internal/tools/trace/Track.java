package jompt.internal.tools.trace;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One thread's line in the trace. Each group of fields belongs to one thread. */
final class Track {
  final long threadId;
  final String name;

  // The watched thread's.
  int depth;
  boolean isWaiting;
  long waitBegan;
  long waitedFor;
  long lastAcquisition;
  long lastBarrier;
  int lastPhase;

  /** The region whose join barrier the thread would wait in. */
  @Nullable RegionEnd team;

  // The writer's.
  boolean isDescribed;
  final BitSet openDepths = new BitSet();

  Track(long threadId, String name) {
    this.threadId = threadId;
    this.name = name;
  }

  /** When a region ended. A parked worker hears of that only when it next wakes. */
  static final class RegionEnd {
    volatile long time = Long.MAX_VALUE;
  }
}
