package jompt.internal.model.teams;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicReference;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.bridge.ClassOwners;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.sites.CallSite;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.threads.Member;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.RegionRecord;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Invoker;
import jompt.ompt.Region;
import jompt.ompt.Site;
import jompt.ompt.WorkKind;
import org.jspecify.annotations.Nullable;

/** Opens regions, and moves threads into and out of their teams. */
public final class Teams {
  private Teams() {}

  /** Opens the region of a fork/join task. The caller may yet run {@code root} itself. */
  public static Scope openForkJoin(
      ThreadRecord thread, Region.Kind kind, Invoker invoker, PoolRecord pool, Object root) {
    Member caller = open(thread, kind, invoker, pool, sizeOfTeam(thread, pool), root);
    caller.root = root;
    return Objects.requireNonNull(caller.parent);
  }

  /**
   * Opens the region of an executor's {@code invokeAll} or {@code invokeAny}, unless it is open.
   */
  public static @Nullable Scope openSections(
      ThreadRecord thread, @Nullable PoolRecord pool, Object executor, int sections) {
    if (thread.top instanceof Worksharing work && work.isCallersOwn()) {
      return null;
    }
    boolean unbounded =
        pool == null || (pool.parallelism() == 0 && !(executor instanceof ForkJoinPool));
    int size = unbounded || pool == null ? Math.max(1, sections) : sizeOfTeam(thread, pool);
    Member caller = open(thread, Region.Kind.EXECUTOR, Invoker.RUNTIME, pool, size, executor);
    Worksharing.open(thread, WorkKind.SECTIONS, sections);
    return caller.parent;
  }

  private static int sizeOfTeam(ThreadRecord thread, PoolRecord pool) {
    int parallelism = pool.parallelism();
    return parallelism == 1 && thread.pool == pool ? 0 : parallelism;
  }

  @DontInline
  private static Member open(
      ThreadRecord thread,
      Region.Kind kind,
      Invoker invoker,
      @Nullable PoolRecord pool,
      int size,
      Object namesake) {
    Site announced = thread.takeCallSite(CallSite.Kind.TASK);
    Model model = thread.model;
    LastRegion last = LastRegion.of(thread);
    List<Site> callers = List.of();
    boolean isGuess = false;
    if (model.tracksTasks) {
      callers = List.copyOf(fromApplication(LogicalStacks.of(thread, false)));
    } else if (model.counts
        && model.walks.allows(
            last.callers.isEmpty() ? WalkBudget.Purpose.NAME : WalkBudget.Purpose.SAMPLE)) {
      callers = Stacks.application(1);
    } else if (!last.callers.isEmpty()) {
      // Regions are too dense to walk for each, so the last that was stands for those that follow.
      callers = last.callers;
      isGuess = true;
    }
    if (callers.isEmpty()) {
      callers = List.of(announced != null ? announced : Stacks.siteOf(namesake.getClass()));
    }
    if (!isGuess) {
      last.callers = callers;
    }
    return openAsPrimary(
        thread, new RegionRecord(thread, kind, invoker, pool, size, callers), isGuess);
  }

  /** Leaves out the frames of libraries that lie above the application's, if it has one. */
  private static List<Site> fromApplication(List<Site> frames) {
    for (int i = 0; i < frames.size(); i++) {
      if (!ClassOwners.isKnownLibrarys(frames.get(i).className())) {
        return frames.subList(i, frames.size());
      }
    }
    return frames;
  }

  private static Member openAsPrimary(
      ThreadRecord thread, RegionRecord region, boolean isSiteAGuess) {
    thread.push(new RegionScope(thread, region, isSiteAGuess));
    return thread.push(new Member(thread, region, 0, region.requestedSize()));
  }

  /**
   * Opens {@code masked} if the thread is about to run the root of the region that it called.
   *
   * @return the scope to close when the root has run, if there is one
   */
  public static @Nullable Scope beginRoot(ThreadRecord thread, Object task, boolean wasSubmitted) {
    if (!(thread.top instanceof Member caller) || caller.root != task) {
      return null;
    }
    caller.root = null;
    Scope loop =
        caller.team.kind() == Region.Kind.STREAM && thread.model.tracksTasks
            ? Worksharing.open(thread, WorkKind.LOOP_DYNAMIC, 0)
            : null;
    boolean staysOpen = !wasSubmitted && !thread.model.tracksTasks;
    Scope masked = thread.push(new Masked(thread, wasSubmitted, staysOpen ? task : null));
    return loop != null ? loop : staysOpen ? null : masked;
  }

  /** Closes a {@code masked} that has stayed open, if the thread is about to block for its root. */
  public static void awaits(ThreadRecord thread, Object task) {
    if (thread.top instanceof Masked masked && masked.untilAwaited == task) {
      masked.close();
    }
  }

  /** Returns whether the thread has called a region, and is now in none of that region's code. */
  public static boolean isBetweenRootAndBarrier(ThreadRecord thread) {
    Scope top = thread.top;
    return (top instanceof Member caller && caller.isCaller())
        || (top instanceof Worksharing work && work.isCallersOwn());
  }

  /** Moves a region's caller that is about to wait, or to help, into its join barrier. */
  public static void reachJoinBarrier(ThreadRecord thread) {
    Member caller = thread.top.member;
    if (caller != null && isBetweenRootAndBarrier(thread) && !caller.team.isSerialized()) {
      thread.unwindTo(caller.depth);
      thread.push(new JoinBarrier(thread, caller));
    }
  }

  /**
   * Makes a thread a member of the region whose task it is about to run, and of no other at rest.
   *
   * @return the membership, if it is to end with this task
   */
  public static @Nullable Scope prepareToRun(ThreadRecord thread, @Nullable RegionRecord region) {
    reachJoinBarrier(thread);
    if (thread.top instanceof JoinBarrier barrier
        && barrier.isResting()
        && (barrier.waiting.team != region || barrier.waiting.team.hasEnded())) {
      barrier.waiting.leave();
    }
    if (region == null || thread.top.membershipOf(region) != null || !region.admits(thread)) {
      return null;
    }
    Member member =
        thread.push(new Member(thread, region, thread.joiningIndex, region.requestedSize()));
    thread.push(new JoinBarrier(thread, member));
    // A worker stays for the region's next task. One that only helps from inside a wait does not.
    return member.depth == 1 && thread.pool != null ? null : member;
  }

  /** Returns whether a thread is in none of the application's tasks or waits. */
  public static boolean isAtRest(ThreadRecord thread) {
    return thread.top.depth == 0
        || (thread.top instanceof JoinBarrier barrier && barrier.isResting());
  }

  /** Lets a worker that has run out of tasks leave a region that has ended. */
  public static void leaveIfEnded(ThreadRecord thread) {
    if (thread.top instanceof JoinBarrier barrier
        && barrier.isResting()
        && barrier.waiting.team.hasEnded()) {
      barrier.waiting.leave();
    }
  }

  /** Makes a thread that arrives at a barrier to wait a member of its team, unless it has one. */
  @DontInline
  public static void joinBarrierTeam(
      ThreadRecord thread,
      AtomicReference<@Nullable RegionRecord> current,
      Site site,
      int parties) {
    if (thread.top instanceof Member member && member.isOfBarrier() && member.team.hasEnded()) {
      member.leave();
    }
    if (thread.top.member != null) {
      return;
    }
    RegionRecord team = current.get();
    if (team == null || team.hasEnded()) {
      RegionRecord fresh =
          new RegionRecord(
              thread,
              Region.Kind.BARRIER,
              Invoker.PROGRAM,
              null,
              Math.max(1, parties),
              List.of(site));
      if (current.compareAndSet(team, fresh)) {
        openAsPrimary(thread, fresh, false);
        return;
      }
      team = current.get();
    }
    // Until member 0 has reported the region, this thread waits alone. It joins at its next wait.
    if (team != null && team.admits(thread)) {
      thread.push(new Member(thread, team, thread.joiningIndex, parties));
    }
  }

  /** Takes a thread that deregisters out of the barrier's team, if that is its innermost scope. */
  public static void leaveBarrierTeam(ThreadRecord thread, @Nullable RegionRecord team) {
    if (thread.top instanceof Member member
        && member.isOfBarrier()
        && (member.team == team || member.team.hasEnded())) {
      member.leave();
    }
  }
}
