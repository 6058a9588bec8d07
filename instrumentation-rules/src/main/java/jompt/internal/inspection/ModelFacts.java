package jompt.internal.inspection;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import jompt.ompt.Ompt;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import jompt.ompt.waits.BarrierView.Absentee;
import jompt.ompt.waits.Pinning;
import org.jspecify.annotations.Nullable;

/** What only the hooks can know. All of it is absent for what happened before they were there. */
final class ModelFacts {
  private final @Nullable Ompt ompt;

  ModelFacts(@Nullable Ompt ompt) {
    this.ompt = ompt;
  }

  boolean isWatching() {
    return ompt != null;
  }

  IdentityHashMap<Object, String> poolNames() {
    return new IdentityHashMap<>();
  }

  /** Returns where the object that a thread waits for was created. */
  @Nullable String originOfWait(Thread thread) {
    WaitId waitId = ompt == null ? null : ompt.getState(thread).waitId();
    // A name without a method is only the object's class.
    return waitId != null && waitId.name().endsWith(")") ? waitId.name() : null;
  }

  boolean waitsAtBarrier(Thread thread) {
    return ompt != null && ompt.getState(thread).state() == ThreadState.WAIT_BARRIER_EXPLICIT;
  }

  List<Pinning> pinnings() {
    return List.of();
  }

  static boolean isAgents(Thread thread) {
    return thread.getName().startsWith("jompt");
  }

  static @Nullable Object awaitedObject(Thread thread) {
    return null;
  }

  static @Nullable Object runningFuture(Thread thread) {
    return null;
  }

  /** Returns the last threads to arrive at a barrier without deregistering. */
  static List<Absentee> registeredArrivers(Object barrier, Set<Long> aliveThreadIds) {
    return List.of();
  }
}
