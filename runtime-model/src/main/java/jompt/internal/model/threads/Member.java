package jompt.internal.model.threads;

import jompt.ompt.Endpoint;
import jompt.ompt.Region;
import jompt.ompt.Site;
import jompt.ompt.SyncKind;
import org.jspecify.annotations.Nullable;

/** A thread's membership of a team: its implicit task. */
public final class Member extends Scope {
  public final RegionRecord team;
  public final int index;

  /** The fork/join task that the primary invoked, until it starts to run it or to wait. */
  public @Nullable Object root;

  public boolean reachedJoinBarrier;

  private final int size;

  public Member(ThreadRecord thread, RegionRecord team, int index, int size) {
    super(thread);
    this.team = team;
    this.index = index;
    this.size = Math.max(size, index + 1);
    this.region = team;
    this.member = this;
    this.task = TaskRecord.implicit(thread, team);
    work();
    // The first task that a primary runs tells whether it runs the root or has reached the barrier.
    plain &= isOfBarrier();
  }

  public boolean isOfBarrier() {
    return team.kind() == Region.Kind.BARRIER;
  }

  /** Returns whether this is the caller of a region that has tasks. */
  public boolean isCaller() {
    return index == 0 && !isOfBarrier();
  }

  /** Leaves the team, and ends its region if this is member 0. */
  public void leave() {
    (index == 0 && parent != null ? parent : this).close();
  }

  @Override
  public @Nullable Site sharedSite() {
    return isCaller() ? team.site() : null;
  }

  @Override
  protected void begin() {
    report(Endpoint.BEGIN);
  }

  @Override
  protected void end() {
    root = null;
    if (isCaller() && !reachedJoinBarrier && !team.isSerialized()) {
      // There was nothing left to wait for.
      Wait.reportSync(this, SyncKind.BARRIER_IMPLICIT_PARALLEL, Endpoint.BEGIN, team);
      Wait.reportSync(this, SyncKind.BARRIER_IMPLICIT_PARALLEL, Endpoint.END, team);
    }
    report(Endpoint.END);
  }

  private void report(Endpoint endpoint) {
    thread.callbacks.implicitTask(
        thread, endpoint, endpoint == Endpoint.BEGIN ? team : liveRegion(), task, size, index);
  }
}
