package jompt.internal.model.waits;

import java.util.Objects;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.sites.CallSite;
import jompt.internal.model.teams.Teams;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.RuntimeScope;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.ompt.Site;
import jompt.ompt.SyncKind;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * Begins the waits that need nothing but a state. Each method returns null if the thread is in a
 * wait already, because one wait is reported once, as the outermost construct.
 */
public final class Waits {

  private Waits() {}

  /** Begins a wait that may end without blocking. */
  @DontInline
  public static @Nullable Scope mayBlock(ThreadRecord thread, ThreadState state, Object object) {
    return isWaiting(thread) ? null : open(thread, state, object, false);
  }

  /** Begins a wait that blocks, or notes that the one under way does. */
  @DontInline
  public static @Nullable Scope blocks(ThreadRecord thread, ThreadState state, Object object) {
    if (isWaiting(thread)) {
      ((Wait) thread.top).blocks();
      return null;
    }
    return open(thread, state, object, true);
  }

  /** Begins a {@code join} that may be a region caller's, who may yet run the root itself. */
  public static @Nullable Scope forkJoinTaskwait(ThreadRecord thread, Object task) {
    Model model = thread.model;
    // If no tool hears of it, it can become a wait when it parks, as an untracked join does.
    boolean heard = model.timesAllWaits || model.callbacks.wantsSyncRegions();
    return !heard || thread.top instanceof RuntimeScope || Teams.isBetweenRootAndBarrier(thread)
        ? null
        : mayBlock(thread, ThreadState.WAIT_TASKWAIT, task);
  }

  public static @Nullable Scope taskgroup(ThreadRecord thread, Object object) {
    Site site = thread.takeCallSite(CallSite.Kind.TASK);
    return isWaiting(thread) ? null : thread.push(new Taskgroup(thread, object, site));
  }

  /** Begins a wait for something to do, such as a worker's for its next task. */
  public static @Nullable Scope idle(ThreadRecord thread, boolean blocks) {
    Teams.leaveIfEnded(thread);
    Object awaited = thread.pool != null ? thread.pool : thread.thread;
    return blocks
        ? blocks(thread, ThreadState.IDLE, awaited)
        : mayBlock(thread, ThreadState.IDLE, awaited);
  }

  /** Begins a worker's look into its pool's queue, which is idleness if there is no task. */
  public static void beginPoll(ThreadRecord thread) {
    if (thread.model.tracksTasks) {
      idle(thread, false);
    } else {
      thread.polling = true;
    }
  }

  public static void endPoll(ThreadRecord thread) {
    thread.polling = false;
    if (thread.top.state == ThreadState.IDLE) {
      thread.top.close();
    }
  }

  /**
   * Gives a poll or a spin its scope, because the thread is about to block or to run other code.
   */
  public static void openDeferred(ThreadRecord thread) {
    if (thread.polling) {
      thread.polling = false;
      idle(thread, false);
    } else if (thread.spinning) {
      thread.spinning = false;
      Objects.requireNonNull(thread.lastArrival).openWait(thread);
    }
  }

  /**
   * Returns whether the thread is in a wait. For a region's caller, any wait is its join barrier.
   */
  public static boolean isWaiting(ThreadRecord thread) {
    openDeferred(thread);
    if (thread.top.member != null) {
      Teams.reachJoinBarrier(thread);
    }
    return thread.top instanceof Wait;
  }

  @DontInline
  private static Scope open(ThreadRecord thread, ThreadState state, Object object, boolean blocks) {
    return thread.push(
        new Wait(
            thread,
            state,
            object,
            state == ThreadState.WAIT_TASKWAIT ? SyncKind.TASKWAIT : null,
            blocks));
  }
}
