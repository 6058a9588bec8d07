package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CyclicBarrier;
import jompt.internal.model.inquiry.Facts;
import jompt.internal.rules.fields.PrivateField;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.BarrierView;
import jompt.ompt.waits.BarrierView.Absentee;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/** Explains waits at a {@code CyclicBarrier} or a {@code Phaser}. */
final class BarrierWaits {
  private static final PrivateField PHASER = PrivateField.concurrent("Phaser$QNode", "phaser");
  private static final PrivateField AWAITED_PHASE =
      PrivateField.concurrent("Phaser$QNode", "phase");
  private static final PrivateField STATE = PrivateField.concurrent("Phaser", "state");
  private static final PrivateField TRIP = PrivateField.concurrent("CyclicBarrier", "trip");
  private static final PrivateField PARTIES = PrivateField.concurrent("CyclicBarrier", "parties");
  private static final PrivateField UNARRIVED = PrivateField.concurrent("CyclicBarrier", "count");
  private static final int UNKNOWN = -1;
  private static final int SEARCH_DEPTH = 4;
  private static final int QUEUED_TASKS_SEARCHED = 8;

  private final Census census;
  private final PoolCensus pools;
  private final ObjectSearch search;
  private final StaticRoots statics;

  /** By phaser, or by a cyclic barrier's condition. Their lists of waiters are still growing. */
  private final IdentityHashMap<Object, BarrierView> views = new IdentityHashMap<>();

  private @Nullable List<Object> reachableBarriers;

  BarrierWaits(Census census, PoolCensus pools, ObjectSearch search, StaticRoots statics) {
    this.census = census;
    this.pools = pools;
    this.search = search;
    this.statics = statics;
  }

  /** Returns whether a thread that waits at a condition does so inside a {@code CyclicBarrier}. */
  static boolean isAtCyclicBarrier(Thread waiter, CallStack stack) {
    return stack.isCalling(".CyclicBarrier", "dowait")
        || Facts.awaitedObject(waiter) instanceof CyclicBarrier;
  }

  /** Returns null if the thread is not parked at a phaser. */
  @Nullable Cause atPhaser(ThreadReading waiter, @Nullable String origin) {
    Object phaser = PHASER.find(waiter.blocker);
    if (phaser == null || waiter.blocker == null) {
      return null;
    }
    BarrierView view = views.computeIfAbsent(phaser, unused -> viewOfPhaser(phaser, origin));
    return addWaiter(waiter, view, view.phase() == AWAITED_PHASE.number(waiter.blocker), List.of());
  }

  private BarrierView viewOfPhaser(Object phaser, @Nullable String origin) {
    // From the top: 32 bits of phase, 16 of parties, and 16 of those that have not arrived.
    long state = STATE.number(phaser);
    int phase = (int) (state >>> 32);
    int parties = (int) (state >>> 16) & 0xffff;
    int unarrived = parties == 0 ? 0 : (int) state & 0xffff;
    Awaited awaited = Census.describe(phaser, "Phaser", origin);
    return new BarrierView(
        awaited,
        phase,
        parties,
        parties - unarrived,
        new ArrayList<>(),
        absenteesOf(phaser, phase));
  }

  /** Refines the wait at the condition inside a {@code CyclicBarrier}. */
  Cause atCyclicBarrier(ThreadReading waiter, Object trip, Cause inner, @Nullable String origin) {
    BarrierView view = views.computeIfAbsent(trip, unused -> viewOfBarrier(waiter, trip, origin));
    return addWaiter(waiter, view, true, inner.needs());
  }

  @SuppressWarnings("ReferenceEquality")
  private BarrierView viewOfBarrier(ThreadReading waiter, Object trip, @Nullable String origin) {
    Awaited awaited = Census.describe(trip, "CyclicBarrier", origin);
    Object barrier = Facts.awaitedObject(waiter.thread);
    if (barrier == null || TRIP.find(barrier) != trip) {
      barrier =
          reachableBarriers().stream()
              .filter(each -> TRIP.get(each) == trip)
              .findAny()
              .orElse(null);
    }
    if (barrier == null) {
      census.noteGap(
          "A CyclicBarrier could not be found, so the number of its parties is unknown.");
      int waiters = census.idsOf(other -> other.blocker == trip).size();
      return new BarrierView(awaited, UNKNOWN, UNKNOWN, waiters, new ArrayList<>(), List.of());
    }
    int parties = (int) PARTIES.number(barrier);
    int arrived = parties - (int) UNARRIVED.number(barrier);
    List<Absentee> absentees = absenteesOf(barrier, UNKNOWN);
    absentees.removeIf(
        absentee -> {
          ThreadReading reading = census.readingOf(absentee.threadId());
          return reading != null && reading.blocker == trip;
        });
    return new BarrierView(awaited, UNKNOWN, parties, arrived, new ArrayList<>(), absentees);
  }

  private List<Absentee> absenteesOf(Object barrier, int phase) {
    List<Absentee> absentees =
        new ArrayList<>(ModelFacts.registeredArrivers(barrier, census::includeOrFindEnded));
    absentees.removeIf(absentee -> absentee.lastPhase() == phase);
    absentees.sort((one, other) -> Integer.compare(other.lastPhase(), one.lastPhase()));
    return absentees;
  }

  private Cause addWaiter(
      ThreadReading waiter, BarrierView view, boolean isPending, List<Need> others) {
    List<Need> needs = new ArrayList<>(others);
    if (isPending) {
      view.waiters().add(waiter.id);
    }
    List<Long> expected =
        view.absentees().stream()
            .filter(absentee -> !absentee.hasEnded())
            .map(Absentee::threadId)
            .filter(id -> id != waiter.id)
            .toList();
    // Any thread may arrive for a party, so who is expected is only ever a guess.
    if (expected.size() <= view.parties() - view.arrived()) {
      expected.forEach(id -> needs.add(Need.ofThread(Role.SIGNALLER, false, id)));
    } else if (!expected.isEmpty()) {
      needs.add(new Need(Role.SIGNALLER, false, expected, List.of()));
    }
    return new Cause(WaitKind.BARRIER, view.barrier(), isPending, needs);
  }

  /** A condition does not know its barrier, so look among what the waiters' code can reach. */
  private List<Object> reachableBarriers() {
    if (reachableBarriers == null) {
      List<Object> roots = new ArrayList<>();
      Set<String> classNames = new HashSet<>();
      for (ThreadReading reading : census.readings()) {
        if (reading.stack().isCalling(".CyclicBarrier", "dowait")) {
          roots.add(JvmThreads.bodyOf(reading.thread));
          reading.stack().sites().forEach(frame -> classNames.add(frame.className()));
          PoolState pool = pools.of(reading.thread);
          roots.addAll(pool == null ? List.of() : pool.firstQueued(QUEUED_TASKS_SEARCHED));
        }
      }
      roots.addAll(statics.ofClasses(classNames));
      reachableBarriers = search.find(roots, SEARCH_DEPTH, CyclicBarrier.class::isInstance);
    }
    return reachableBarriers;
  }

  List<BarrierView> views() {
    return views.values().stream().filter(view -> !view.waiters().isEmpty()).toList();
  }
}
