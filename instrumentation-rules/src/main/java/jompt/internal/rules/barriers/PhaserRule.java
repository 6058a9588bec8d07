package jompt.internal.rules.barriers;

import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicReference;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.barriers.Arrival;
import jompt.internal.model.barriers.BarrierRecord;
import jompt.internal.model.barriers.Barriers;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Receiver;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import org.jspecify.annotations.Nullable;

/**
 * A {@code Phaser}. A tiered one counts as its root, and a child's arrival at its parent as none.
 *
 * <p>Parties that spin are quick because the last one ends a phase and arrives in the next while it
 * has the phaser's cache line. A hook in between loses it. So while nobody is blocked, an arrival
 * is noted only afterwards: as the party begins to spin, or once it has let the others go.
 */
@Rule(name = "phaser", target = "java.util.concurrent.Phaser")
public final class PhaserRule {
  private static final String ARRIVE_AND_AWAIT = "arriveAndAwaitAdvance";

  private PhaserRule() {}

  @After(method = "<init>/2")
  public static void created(ThreadRecord thread, @This Phaser phaser, @Field("root") Phaser root) {
    if (phaser != root) {
      JdkPhasers.addDescendant(recordOf(thread, root), phaser);
    } else if (thread.model.counts) {
      thread.model.objects.created(root);
    }
  }

  @ForceInline
  public static boolean canArriveUnseen(
      @Field("root") Phaser root,
      @Field("evenQ") AtomicReference<?> blockedInEven,
      @Field("oddQ") AtomicReference<?> blockedInOdd) {
    return hasNoAction(root) && blockedInEven.get() == null && blockedInOdd.get() == null;
  }

  @Before(method = ARRIVE_AND_AWAIT, unless = "canArriveUnseen")
  public static @Nullable Object arrivesAndAwaits(ThreadRecord thread, @Field("root") Phaser root) {
    return beginWait(thread, root, JdkPhasers.phaseOf(root), 0);
  }

  @ForceInline
  public static @Nullable Object spinsQuickly(@Receiver Phaser root, @Arg(0) int phase) {
    ThreadRecord thread = Hooks.peek();
    return thread == null ? null : Arrival.trySpin(thread, root, phase);
  }

  @Before(method = ARRIVE_AND_AWAIT, call = "internalAwaitAdvance", unless = "spinsQuickly")
  public static @Nullable Object spins(
      ThreadRecord thread, @Receiver Phaser root, @Arg(0) int phase) {
    return beginWait(thread, root, phase, 1);
  }

  /** {@code arrived} is 1 if the phaser has counted this party already, and otherwise 0. */
  private static @Nullable Object beginWait(
      ThreadRecord thread, Phaser root, int phase, int arrived) {
    if (phase < 0 || thread.isInAnyWait()) {
      return null;
    }
    BarrierRecord barrier = recordOf(thread, root);
    if (Barriers.needsTeam(thread)) {
      Barriers.joinTeam(thread, barrier, JdkPhasers.parties(root, barrier));
    }
    Barriers.arrive(thread, barrier, phase, missing(root, barrier, phase) + arrived, false);
    return Barriers.spinThenAwait(thread, barrier);
  }

  @Before(method = {"awaitAdvance", "awaitAdvanceInterruptibly"})
  public static @Nullable Object awaits(
      ThreadRecord thread, @Field("root") Phaser root, @Arg(0) int phase) {
    return phase < 0 || thread.top instanceof Wait
        ? null
        : Barriers.await(thread, recordOf(thread, root), phase, false);
  }

  @ForceInline
  public static boolean releasedQuickly(@Entered Object wait) {
    ThreadRecord thread = Hooks.peek();
    return thread != null && wait instanceof Arrival arrival && arrival.tryEndSpin(thread);
  }

  @After(
      of = {"arrivesAndAwaits", "spins", "awaits"},
      unless = "releasedQuickly")
  public static void released(ThreadRecord thread, @Entered Object wait) {
    Barriers.endWait(thread, wait);
  }

  @Before(method = "arrive")
  public static void arrives(ThreadRecord thread, @Field("root") Phaser root) {
    arrive(thread, root, recordOf(thread, root), false);
  }

  @Before(method = "arriveAndDeregister")
  public static BarrierRecord deregisters(ThreadRecord thread, @Field("root") Phaser root) {
    BarrierRecord barrier = recordOf(thread, root);
    arrive(thread, root, barrier, true);
    return barrier;
  }

  @After(of = "deregisters")
  public static void deregistered(ThreadRecord thread, @Entered BarrierRecord barrier) {
    Barriers.leaveTeam(thread, barrier);
  }

  @Before(method = "register", needs = Needs.TASKS)
  public static void registers(ThreadRecord thread, @Field("root") Phaser root) {
    registersMany(thread, root, 1);
  }

  @Before(method = "bulkRegister", needs = Needs.TASKS)
  public static void registersMany(
      ThreadRecord thread, @Field("root") Phaser root, @Arg(0) int parties) {
    if (parties > 0 && JdkPhasers.phaseOf(root) >= 0) {
      Barriers.register(thread, recordOf(thread, root), parties);
    }
  }

  /** Every other party waits for this, so a phaser with no action gets no hook here. */
  @ForceInline
  public static boolean hasNoAction(@This Phaser root) {
    return root.getClass() == Phaser.class;
  }

  @Before(
      method = {"doArrive", ARRIVE_AND_AWAIT},
      call = "onAdvance",
      unless = "hasNoAction")
  public static @Nullable Scope runsAction(ThreadRecord thread, @This Phaser root) {
    return Barriers.beginAction(thread, recordOf(thread, root));
  }

  @After(of = "runsAction")
  public static void ranAction(ThreadRecord thread, @Entered Scope action) {
    action.close();
  }

  @ForceInline
  public static boolean cameLastQuickly(@This Phaser root, @Arg(0) int phase) {
    ThreadRecord thread = Hooks.peek();
    return thread != null && Arrival.tryComeLast(thread, root, phase);
  }

  @Before(method = ARRIVE_AND_AWAIT, call = "releaseWaiters", unless = "cameLastQuickly")
  public static void cameLast(ThreadRecord thread, @This Phaser root, @Arg(0) int phase) {
    Object wait = beginWait(thread, root, phase, 1);
    advanced(thread, root, phase);
    if (wait != null) {
      Barriers.endWait(thread, wait);
    }
  }

  @Before(method = "doArrive", call = "releaseWaiters")
  public static void advanced(ThreadRecord thread, @This Phaser root, @Arg(0) int phase) {
    Barriers.advance(thread, recordOf(thread, root), phase);
  }

  private static void arrive(
      ThreadRecord thread, Phaser root, BarrierRecord barrier, boolean deregisters) {
    int phase = JdkPhasers.phaseOf(root);
    if (phase >= 0) {
      Barriers.arrive(thread, barrier, phase, missing(root, barrier, phase), deregisters);
    }
  }

  /** Returns how many parties a phase still lacks, if that matters for blame. */
  private static int missing(Phaser root, BarrierRecord barrier, int phase) {
    return barrier.hasBlameToShare() && JdkPhasers.phaseOf(root) == phase
        ? JdkPhasers.unarrived(root, barrier)
        : 0;
  }

  private static BarrierRecord recordOf(ThreadRecord thread, Phaser root) {
    BarrierRecord barrier = BarrierRecord.find(thread, root);
    return barrier != null
        ? barrier
        : BarrierRecord.create(
            thread,
            root,
            "phaser",
            !hasNoAction(root),
            phaser -> phaser == null ? 0 : JdkPhasers.phaseOf((Phaser) phaser));
  }
}
