package jompt.internal.model.barriers;

import java.util.List;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.sites.CallSite;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.teams.Teams;
import jompt.internal.model.teams.Worksharing;
import jompt.internal.model.threads.Member;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.ompt.Site;
import jompt.ompt.WorkKind;
import org.jspecify.annotations.Nullable;

/** What threads do at a barrier. */
public final class Barriers {
  private static final long LEAST_NANOS_FOR_A_WALK = 2_000_000;

  private Barriers() {}

  /**
   * Notes a party's arrival, and charges it with the waiting that it has caused.
   *
   * @param missing the parties that have not arrived, this one included
   */
  public static void arrive(
      ThreadRecord thread, BarrierRecord barrier, int phase, int missing, boolean deregisters) {
    Arrival arrival = barrier.arrivalOf(thread);
    arrival.update(phase, deregisters);
    long owed =
        barrier.account.isOpen() ? barrier.account.arrive(phase, missing, thread.clock.now()) : 0;
    if (owed > 0) {
      if (arrival.stragglerSeries == null) {
        arrival.stragglerSeries =
            thread.model.catalog.get(
                Series.Kind.STRAGGLER, barrier.series, arrival.threadName(), "");
      }
      thread.ledger().cell(arrival.stragglerSeries).counts[Layout.NANOS] += owed;
      blameLine(thread, arrival, owed);
    }
    if (thread.model.tracksTasks) {
      thread.callbacks.barrierArrive(thread, barrier.object, phase, deregisters);
    }
  }

  /** The others wait while the stack is walked, so small amounts are left for a later arrival. */
  private static void blameLine(ThreadRecord thread, Arrival arrival, long owed) {
    arrival.unfiledNanos += owed;
    Site site = thread.peekCallSite(CallSite.Kind.BARRIER);
    if (site == null
        && arrival.unfiledNanos >= LEAST_NANOS_FOR_A_WALK
        && thread.model.walks.allows(WalkBudget.Purpose.BLAME)) {
      site = Stacks.application();
    }
    if (site != null) {
      Series line =
          thread.model.catalog.get(
              Series.Kind.LATE_SITE, arrival.barrier.series, "", List.of(site));
      thread.ledger().cell(line).counts[Layout.NANOS] += arrival.unfiledNanos;
      arrival.unfiledNanos = 0;
    }
  }

  /** Returns whether a party that is about to wait has yet to join the barrier's team. */
  public static boolean needsTeam(ThreadRecord thread) {
    Member member = thread.top.member;
    // A membership lasts as long as the scope around it, so without that it would never end.
    return (member == null || member.team.hasEnded()) && !thread.mayLackScope();
  }

  public static void joinTeam(ThreadRecord thread, BarrierRecord barrier, int parties) {
    Teams.joinBarrierTeam(
        thread, barrier.team, barrier.object.siteOrHere(thread.model.walks), parties);
  }

  public static void leaveTeam(ThreadRecord thread, BarrierRecord barrier) {
    Teams.leaveBarrierTeam(thread, barrier.team.get());
  }

  /** Begins a wait for the end of a phase, by a party that has arrived or by an onlooker. */
  @DontInline
  public static BarrierWait await(
      ThreadRecord thread, BarrierRecord barrier, int phase, boolean isParty) {
    return thread.push(new BarrierWait(thread, barrier, phase, isParty));
  }

  /**
   * Begins the wait of the party that has just arrived at a barrier that spins before it blocks.
   * Returns what to pass to {@link #endWait}.
   */
  public static Object spinThenAwait(ThreadRecord thread, BarrierRecord barrier) {
    Arrival arrival = barrier.arrivalOf(thread);
    if (thread.model.tracksTasks || !thread.waitSampler.skips(thread.clock)) {
      return await(thread, barrier, arrival.phase(), true);
    }
    arrival.defer(thread);
    return arrival;
  }

  public static void endWait(ThreadRecord thread, Object wait) {
    if (wait instanceof Arrival arrival) {
      arrival.endWait(thread);
    } else {
      ((BarrierWait) wait).finish();
    }
  }

  /** Begins the barrier's action, which is work, if it has one. */
  public static @Nullable Scope beginAction(ThreadRecord thread, BarrierRecord barrier) {
    if (!barrier.hasAction) {
      return null;
    }
    Waits.openDeferred(thread);
    if (thread.top instanceof BarrierWait wait) {
      wait.ranAction = true;
    }
    return Worksharing.open(thread, WorkKind.SINGLE_EXECUTOR, 0);
  }

  /** Counts a phase. The last party calls it before it wakes the others. */
  public static void advance(ThreadRecord thread, BarrierRecord barrier, int phase) {
    barrier.phases.advance();
    barrier.account.close(phase);
    if (thread.model.counts) {
      barrier.arrivalOf(thread).cell(thread).counts[Layout.PHASES]++;
    }
  }

  /** Forgets the waiting of a phase that will never end. */
  public static void broken(BarrierRecord barrier) {
    barrier.account.close(barrier.phase());
  }

  public static void register(ThreadRecord thread, BarrierRecord barrier, int parties) {
    thread.callbacks.barrierRegister(thread, barrier.object, parties);
  }
}
