package jompt.internal.model.teams;

import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Endpoint;

/** A region's primary thread while it runs the root task itself. */
public final class Masked extends Scope {
  Masked(ThreadRecord thread, boolean rootWasSubmitted) {
    super(thread);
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
