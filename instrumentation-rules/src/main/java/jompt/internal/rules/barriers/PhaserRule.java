package jompt.internal.rules.barriers;

import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.barriers.Arrival;
import jompt.internal.rules.Hooks;

import java.util.concurrent.Phaser;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.barriers.BarrierRecord;
import jompt.internal.model.barriers.Barriers;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Wait;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import jompt.internal.rules.jdk.JdkPhasers;
import org.jspecify.annotations.Nullable;

/**
 * A {@code Phaser}. A tiered one counts as its root, and a child's arrival at its parent as none.
 */
@Rule(name = "phaser", target = "java.util.concurrent.Phaser")
public final class PhaserRule {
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
  public static @Nullable Object arrivesQuickly(@Field("root") Phaser root) {
    ThreadRecord thread = Hooks.peek();
    Arrival arrival = thread == null ? null : Arrival.repeated(thread, root);
    return thread != null && arrival != null && arrival.trySpin(thread, JdkPhasers.phaseOf(root))
        ? arrival
        : null;
  }

  @DontInline
  @Before(method = "arriveAndAwaitAdvance", unless = "arrivesQuickly")
  public static @Nullable Object arrivesAndAwaits(ThreadRecord thread, @Field("root") Phaser root) {
    int phase = JdkPhasers.phaseOf(root);
    if (phase < 0 || thread.top instanceof Wait || thread.polling || thread.spinning) {
      return null;
    }
    BarrierRecord barrier = recordOf(thread, root);
    if (Barriers.needsTeam(thread)) {
      Barriers.joinTeam(thread, barrier, JdkPhasers.parties(root, barrier));
    }
    arrive(thread, root, barrier, phase, false);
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

  @DontInline
  @After(of = {"arrivesAndAwaits", "awaits"}, unless = "releasedQuickly")
  public static void released(ThreadRecord thread, @Entered Object wait) {
    Barriers.endWait(thread, wait);
  }

  @Before(method = "arrive")
  public static void arrives(ThreadRecord thread, @Field("root") Phaser root) {
    arrive(thread, root, recordOf(thread, root), JdkPhasers.phaseOf(root), false);
  }

  @Before(method = "arriveAndDeregister")
  public static BarrierRecord deregisters(ThreadRecord thread, @Field("root") Phaser root) {
    BarrierRecord barrier = recordOf(thread, root);
    arrive(thread, root, barrier, JdkPhasers.phaseOf(root), true);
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
      method = {"doArrive", "arriveAndAwaitAdvance"},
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
  public static boolean advancedQuickly(@This Phaser root) {
    ThreadRecord thread = Hooks.peek();
    Arrival arrival = thread == null ? null : Arrival.repeated(thread, root);
    return arrival != null && arrival.tryCountPhase();
  }

  /** Parties that spin have gone on by now, so they do not wait for this hook. */
  @DontInline
  @Before(
      method = {"doArrive", "arriveAndAwaitAdvance"},
      call = "releaseWaiters",
      unless = "advancedQuickly")
  public static void advanced(ThreadRecord thread, @This Phaser root, @Arg(0) int phase) {
    Barriers.advance(thread, recordOf(thread, root), phase);
  }

  private static void arrive(
      ThreadRecord thread, Phaser root, BarrierRecord barrier, int phase, boolean deregisters) {
    if (phase >= 0) {
      Barriers.arrive(
          thread,
          barrier,
          phase,
          barrier.hasBlameToShare() ? JdkPhasers.unarrived(root, barrier) : 1,
          deregisters);
    }
  }

  private static BarrierRecord recordOf(ThreadRecord thread, Phaser root) {
    BarrierRecord barrier = BarrierRecord.find(thread, root);
    return barrier != null
        ? barrier
        : BarrierRecord.create(
            thread, root, "phaser", !hasNoAction(root), phaser -> JdkPhasers.phaseOf((Phaser) phaser));
  }
}
