package jompt.internal.rules.library;

import java.lang.reflect.Method;
import jompt.internal.model.threads.MutedScope;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.Notes;
import jompt.internal.rules.pools.PoolTasks;
import jompt.ompt.integration.Statement;
import org.jspecify.annotations.Nullable;

/** A hook that concerns no pool or resource, only what its thread is doing. */
public final class ThreadHook extends LibraryHook {
  public ThreadHook(Plan plan) {
    super(plan);
  }

  @Override
  @Nullable Object begin(
      ThreadRecord thread, @Nullable Object subject, @Nullable Object item, long number) {
    if (role == Statement.Role.IDLES) {
      return Waits.idle(thread, true);
    }
    if (role == Statement.Role.HOUSEKEEPING) {
      return MutedScope.open(thread);
    }
    if (role == Statement.Role.WAITS && thread.isInAnyWait() && Waits.isWaiting(thread)) {
      ((Wait) thread.top).blocks();
    } else if (role == Statement.Role.FAILS && item instanceof Throwable failure) {
      PoolTasks.failCurrent(thread, failure);
    } else if (role == Statement.Role.NAMES_TASKS && item instanceof Method) {
      Notes.of(thread).taskFunction = item;
      return ENTERED;
    }
    return null;
  }

  @Override
  void end(ThreadRecord thread, Object token, @Nullable Object item, @Nullable Throwable thrown) {
    if (token instanceof Scope scope) {
      scope.close();
    } else {
      Notes.of(thread).taskFunction = null;
    }
  }
}
