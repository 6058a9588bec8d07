package jompt.internal.model.threads;

import java.util.Objects;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.bridge.Dispatcher;
import jompt.internal.model.counters.Cell;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.tables.WeakEntry;
import jompt.ompt.Callback;
import jompt.ompt.Endpoint;
import jompt.ompt.StateInfo;
import jompt.ompt.SyncKind;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/**
 * A wait state, with the object waited for.
 *
 * <p>Many waits end within nanoseconds, so reading the clock for each would cost more than they do.
 * A wait is timed from its begin if it is sampled, and otherwise from when it first blocks. The
 * coarse clock covers what came before that.
 */
public class Wait extends Scope {
  /** Whether woven code knows this wait only as {@link Sleepers#TOKEN}. */
  boolean anonymous;

  private Object object;
  private final @Nullable SyncKind sync;
  private @Nullable WaitId waitId;
  private boolean timed;
  private boolean sampled;
  private boolean onTop;
  private @Nullable StateInfo reported;
  private long untimedSince;
  private long nanos;

  /** The ticks that happened to fall into this wait. They count in sums, but tell no length. */
  private long chanceNanos;

  /**
   * Makes a wait on top of the thread's scopes.
   *
   * @param sync the sync region to report it as, if any
   * @param blocks whether it is about to block, with no later hook to say so
   */
  public Wait(
      ThreadRecord thread,
      ThreadState state,
      Object object,
      @Nullable SyncKind sync,
      boolean blocks) {
    super(thread);
    this.state = state;
    this.object = object;
    this.sync = thread.model.tracksTasks ? sync : null;
    untimedSince = thread.clock.coarse();
    timed = blocks || thread.model.timesAllWaits;
    if (!timed && !thread.waitSampler.skips(thread.clock)) {
      timed = true;
      sampled = true;
    }
  }

  /** Names what is waited for, in a wait that learns it only after its begin. */
  protected final void await(Object found) {
    object = found;
    waitId = null;
  }

  final Object object() {
    return object;
  }

  /** Makes this the wait that a {@link Sleeper} is in the middle of. */
  final void restore() {
    anonymous = true;
    onTop = true;
  }

  public final boolean isTimed() {
    return timed;
  }

  /** Returns the coarse time at which this wait last came on top, if it is not timed. */
  public final long untimedSince() {
    return untimedSince;
  }

  /** Returns for how long this wait has been on top. */
  protected final long nanos() {
    return nanos + chanceNanos;
  }

  public final void addTime(long elapsed) {
    nanos += elapsed;
  }

  /** Returns the counters of the lock or resource that the thread waits for now, if it does. */
  public @Nullable Series contendedSeries() {
    return null;
  }

  /**
   * Returns when another thread turned this wait into one of the {@link #laterState}, if it has.
   */
  public long changesAt() {
    return Clock.NEVER;
  }

  public ThreadState laterState() {
    return state;
  }

  protected Object laterObject() {
    return object;
  }

  /** Returns the object waited for now. */
  public final Object awaitedObject() {
    Object awaited = changesAt() == Clock.NEVER ? object : laterObject();
    Object referent = awaited instanceof WeakEntry entry ? entry.get() : null;
    return referent != null ? referent : awaited;
  }

  /** Returns the state now. */
  public final ThreadState currentState() {
    return changesAt() == Clock.NEVER ? state : laterState();
  }

  /** Returns the state and the wait id now, which belong together. */
  public final StateInfo info() {
    if (changesAt() == Clock.NEVER) {
      return new StateInfo(state, waitId());
    }
    return new StateInfo(laterState(), thread.model.objects.waitIdOf(laterObject()));
  }

  /** Looks the wait id up only when someone asks. Racing readers find the same one. */
  protected final WaitId waitId() {
    WaitId known = waitId;
    if (known == null) {
      known = thread.model.objects.waitIdOf(object);
      waitId = known;
    }
    return known;
  }

  /** Notes that the thread is about to block in this wait, which is on top. */
  public void blocks() {
    if (!timed) {
      billCoarseTime();
      timed = true;
      thread.time.follow(this);
      reportBegin();
    }
  }

  /** Notes that this wait is on top, for the first time or again. */
  @DontInline
  public final void resume() {
    if (onTop) {
      return;
    }
    onTop = true;
    if (!timed) {
      untimedSince = thread.clock.coarse();
      return;
    }
    if (sampled) {
      sampled = false;
      thread.waitSampler.timed(thread.clock, thread.time.since());
    }
    reportBegin();
  }

  private void reportBegin() {
    if (thread.callbacks.wants(Callback.WAIT)) {
      report(new StateInfo(state, waitId()));
    }
  }

  /** Notes that this wait is about to be covered or closed. */
  @DontInline
  public final void suspend() {
    if (!onTop) {
      return;
    }
    onTop = false;
    if (timed) {
      report(null);
    } else {
      billCoarseTime();
    }
  }

  /** Ends the stretch that tools know of, and begins the next, if there is one. */
  protected final void report(@Nullable StateInfo next) {
    StateInfo prior = reported;
    reported = next;
    if (prior != null) {
      thread.callbacks.waiting(
          thread, Endpoint.END, prior.state(), Objects.requireNonNull(prior.waitId()));
    }
    if (next != null) {
      thread.callbacks.waiting(
          thread, Endpoint.BEGIN, next.state(), Objects.requireNonNull(next.waitId()));
    }
  }

  private void billCoarseTime() {
    long elapsed = thread.clock.coarse() - untimedSince;
    if (elapsed > 0) {
      if (thread.clock.isLongAgo(untimedSince)) {
        nanos += elapsed;
      } else {
        chanceNanos += elapsed;
      }
      thread.time.rebill(state, elapsed);
    }
  }

  /** Adds this wait's duration to a series' histogram. */
  protected final void addTo(Series series) {
    Cell cell = thread.ledger().cell(series);
    if (timed) {
      cell.addTimed(Layout.TIME, nanos);
    } else {
      cell.addCoarse(Layout.TIME, nanos);
    }
    cell.addChance(Layout.TIME, chanceNanos);
  }

  @Override
  public final boolean isRuntime() {
    return true;
  }

  @Override
  protected void begin() {
    reportOwnSync(Endpoint.BEGIN);
  }

  @Override
  protected void end() {
    reportOwnSync(Endpoint.END);
  }

  private void reportOwnSync(Endpoint endpoint) {
    if (sync != null && thread.callbacks.wantsSyncRegions()) {
      reportSync(this, sync, endpoint, waitId());
    }
  }

  /** Reports one end of a sync region and of the waiting inside it. */
  public static void reportSync(Scope scope, SyncKind kind, Endpoint endpoint, WaitId waitId) {
    Dispatcher callbacks = scope.thread.callbacks;
    if (endpoint == Endpoint.BEGIN) {
      scope.thread.syncSite = scope.takeSyncSite(kind);
      callbacks.syncRegion(scope.thread, kind, endpoint, scope.liveRegion(), scope.task, waitId);
    }
    callbacks.syncRegionWait(scope.thread, kind, endpoint, scope.liveRegion(), scope.task, waitId);
    scope.thread.syncSite = null;
    if (endpoint == Endpoint.END) {
      callbacks.syncRegion(scope.thread, kind, endpoint, scope.liveRegion(), scope.task, waitId);
    }
  }
}
