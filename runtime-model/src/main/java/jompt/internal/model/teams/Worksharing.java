package jompt.internal.model.teams;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import jompt.internal.model.threads.Member;
import jompt.internal.model.threads.RegionRecord;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.CancelFlag;
import jompt.ompt.DispatchKind;
import jompt.ompt.Endpoint;
import jompt.ompt.Region;
import jompt.ompt.Site;
import jompt.ompt.WorkKind;
import org.jspecify.annotations.Nullable;

/** A worksharing construct: a stream's loop, an executor's sections, or a barrier's action. */
public final class Worksharing extends Scope {
  private static final Set<CancelFlag> SHORT_CIRCUIT =
      Collections.unmodifiableSet(EnumSet.of(CancelFlag.LOOP, CancelFlag.ACTIVATED));

  /** Null for a chunk inside a construct that this task has reported already. */
  private final @Nullable WorkKind kind;

  private final long count;

  private Worksharing(ThreadRecord thread, @Nullable WorkKind kind, long count) {
    super(thread);
    this.kind = kind;
    this.count = count;
    work();
    plain &= !isCallersOwn();
  }

  public static Scope open(ThreadRecord thread, WorkKind kind, long count) {
    return thread.push(new Worksharing(thread, kind, count));
  }

  /** Starts a chunk or a section, inside a construct of its own unless the task is in one. */
  public static Scope dispatch(ThreadRecord thread, DispatchKind kind) {
    WorkKind construct = kind == DispatchKind.SECTION ? WorkKind.SECTIONS : WorkKind.LOOP_DYNAMIC;
    Scope scope =
        thread.push(new Worksharing(thread, thread.top instanceof Masked ? null : construct, 0));
    thread.callbacks.dispatch(thread, kind, scope.liveRegion(), scope.task);
    return scope;
  }

  /** Starts a chunk if the thread is directly in one of a parallel stream's own tasks. */
  public static @Nullable Scope streamChunk(ThreadRecord thread) {
    Scope top = thread.top;
    boolean inStream = top.region != null && top.region.kind() == Region.Kind.STREAM;
    boolean inOwnTask = top instanceof Masked || (top.isTaskRun() && top.task.ofJdk);
    return inStream && inOwnTask ? dispatch(thread, DispatchKind.WS_LOOP_CHUNK) : null;
  }

  /** Reports that a stream short-circuits, once for each region. */
  public static void shortCircuit(ThreadRecord thread) {
    RegionRecord region = thread.top.liveRegion();
    if (region != null && region.isFirstShortCircuit()) {
      thread.callbacks.cancel(thread, thread.top.task, SHORT_CIRCUIT);
    }
  }

  /**
   * Returns whether this is the construct that a region's caller opens directly in its implicit
   * task.
   */
  boolean isCallersOwn() {
    return parent instanceof Member caller && caller.isCaller();
  }

  @Override
  public boolean isRuntime() {
    return kind == WorkKind.SECTIONS && isCallersOwn();
  }

  @Override
  public @Nullable Site sharedSite() {
    return isCallersOwn() && region != null ? region.site() : null;
  }

  @Override
  protected void begin() {
    report(Endpoint.BEGIN);
  }

  @Override
  protected void end() {
    report(Endpoint.END);
  }

  private void report(Endpoint endpoint) {
    if (kind != null) {
      thread.callbacks.work(thread, kind, endpoint, liveRegion(), task, count);
    }
  }
}
