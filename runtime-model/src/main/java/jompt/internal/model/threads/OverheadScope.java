package jompt.internal.model.threads;

import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** A pool's own slow work on one of the application's threads. */
public final class OverheadScope extends Scope {
  private OverheadScope(ThreadRecord thread) {
    super(thread);
    state = ThreadState.OVERHEAD;
  }

  /** Returns the new scope, or null if the thread is in a wait, which this is then part of. */
  public static @Nullable Scope open(ThreadRecord thread) {
    return thread.top.state.isWork() && !thread.isInAnyWait()
        ? thread.push(new OverheadScope(thread))
        : null;
  }

  @Override
  public boolean isRuntime() {
    return true;
  }
}
