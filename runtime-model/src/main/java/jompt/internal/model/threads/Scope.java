package jompt.internal.model.threads;

import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.sites.CallSite;
import jompt.ompt.Site;
import jompt.ompt.SyncKind;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * Something that a thread is inside of: a task, a region, a wait.
 *
 * <p>A thread's scopes form a stack, and its top decides the thread's state. Closing a scope first
 * closes those above it, so every begin gets its end in the right order, whatever was thrown. Only
 * the thread itself opens and closes scopes. Others may read the stack at any time, because a scope
 * is complete before it is published, and a state and its wait id are always in the same scope.
 */
public abstract class Scope {
  public final ThreadRecord thread;
  public final @Nullable Scope parent;
  public final int depth;

  // What follows is inherited from the parent, and changed only by constructors.

  /** The state while this scope is on top. */
  public ThreadState state;

  /** The current task. */
  public TaskRecord task;

  /** The region that the current task works for. */
  public @Nullable RegionRecord region;

  /** The innermost team membership. */
  public @Nullable Member member;

  /**
   * The nearest submitted task if it is being timed. Tasks run here must be too, to be subtracted.
   */
  public @Nullable Scope timedRun;

  /** Whether a task can run here with no scope of its own, because nothing would change. */
  public boolean plain;

  protected Scope(ThreadRecord thread, TaskRecord root, ThreadState state) {
    this.thread = thread;
    this.parent = null;
    this.depth = 0;
    this.task = root;
    this.state = state;
  }

  protected Scope(ThreadRecord thread) {
    Scope below = thread.top;
    this.thread = thread;
    this.parent = below;
    this.depth = below.depth + 1;
    this.state = below.state;
    this.task = below.task;
    this.region = below.region;
    this.member = below.member;
    this.timedRun = below.timedRun;
  }

  /** Marks this scope as the application's parallel work. */
  protected final void work() {
    state = ThreadState.WORK_PARALLEL;
    plain = timedRun == null;
  }

  /** Reports the scope's begin. It is already on top. */
  protected void begin() {}

  /** Reports the scope's end. It is no longer on the stack. */
  protected void end() {}

  /**
   * Returns whether the thread is inside the JDK's machinery here, whose locks are not reported.
   */
  public boolean isRuntime() {
    return false;
  }

  /** Returns the site that tasks created directly in this scope share, if they do. */
  public @Nullable Site sharedSite() {
    return null;
  }

  /** Returns whether this is the run of one of the application's tasks. */
  public boolean isTaskRun() {
    return false;
  }

  /** Returns whether it is the run of a submitted task that tools know of. */
  public boolean isTrackedSubmission() {
    return false;
  }

  /** Returns whether it is a fork/join task that the frames beneath it have called. */
  public boolean isForkJoinRunByCaller() {
    return false;
  }

  /** Returns the site of the sync region that begins in this scope, if it is known. */
  public @Nullable Site takeSyncSite(SyncKind kind) {
    return thread.takeCallSite(
        kind == SyncKind.BARRIER_EXPLICIT ? CallSite.Kind.BARRIER : CallSite.Kind.JOIN);
  }

  /**
   * Returns the small form of a thread that has only this scope beneath a wait, if there is one.
   */
  protected @Nullable Sleeper fold(Wait wait) {
    return null;
  }

  /** Returns the thread's membership of a region, if it has one at or beneath this scope. */
  public final @Nullable Member membershipOf(RegionRecord team) {
    Member found = member;
    while (found != null && found.team != team) {
      found = found.parent == null ? null : found.parent.member;
    }
    return found;
  }

  /** Returns the region for a callback, which is never one that has ended. */
  public final @Nullable RegionRecord liveRegion() {
    return region != null && region.pin(thread) ? region : null;
  }

  /** Returns the region unless it has ended, to any thread. */
  public final @Nullable RegionRecord openRegion() {
    return region == null || region.hasEnded() ? null : region;
  }

  /** Closes this scope and those above it, unless it is closed already. */
  @DontInline
  public final void close() {
    Scope open = thread.top;
    while (open.depth > depth && open.parent != null) {
      open = open.parent;
    }
    if (open == this) {
      thread.unwindTo(depth - 1);
    }
  }
}
