package jompt.internal.model.teams;

import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Endpoint;
import org.jspecify.annotations.Nullable;

/**
 * A region's primary thread while it runs the root task itself.
 *
 * <p>Where no tool sees it, this stays open until the thread blocks for the root. The tasks that it
 * helps with meanwhile then need neither a join barrier beneath them nor a scope of their own.
 */
public final class Masked extends Scope {
  /** The root, if this stays open after its run. */
  final @Nullable Object untilAwaited;

  Masked(ThreadRecord thread, boolean rootWasSubmitted, @Nullable Object untilAwaited) {
    super(thread);
    this.untilAwaited = untilAwaited;
    work();
    // A root that was submitted needs a scope, whose end then closes this one.
    plain &= !rootWasSubmitted;
  }

  @Override
  protected void begin() {
    thread.callbacks.masked(thread, Endpoint.BEGIN, liveRegion(), task);
  }

  @Override
  protected void end() {
    thread.callbacks.masked(thread, Endpoint.END, liveRegion(), task);
  }

  @Override
  public boolean isForkJoinRunByCaller() {
    return true;
  }
}
