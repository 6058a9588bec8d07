package jompt.internal.model.threads;

import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** A call into a pool's machinery. The locks of its queue are not the application's. */
public final class RuntimeScope extends Scope {
  private RuntimeScope(ThreadRecord thread) {
    super(thread);
  }

  /** Returns the new scope, or null if the thread is inside the machinery already. */
  public static @Nullable Scope open(ThreadRecord thread) {
    return thread.top.isRuntime() ? null : thread.push(new RuntimeScope(thread));
  }

  @Override
  public boolean isRuntime() {
    return true;
  }

  @Override
  public @Nullable Site sharedSite() {
    return parent == null ? null : parent.sharedSite();
  }
}
