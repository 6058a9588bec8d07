package jompt.internal.rules;

import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.locks.ConditionWait;
import jompt.internal.model.locks.MonitorEvents;
import jompt.internal.model.sites.CallSite;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** What one of the {@link ApplicationHooks} tells the model. */
public enum Step {
  AT,
  ENTERING,
  ENTERED,
  EXITED,
  SLEEP,
  WAIT;

  /**
   * Returns the scope that it has opened, if any. A null monitor is the application's to trip over.
   */
  @ForceInline
  public @Nullable Scope take(
      ThreadRecord thread, @Nullable Object object, @Nullable CallSite site) {
    thread.callSite = site;
    if (this == ENTERED) {
      MonitorEvents.entered(thread);
      return null;
    }
    if (object == null) {
      return null;
    }
    if (this == ENTERING) {
      MonitorEvents.entering(thread, object);
    } else if (this == EXITED) {
      MonitorEvents.exited(thread, object);
      thread.callSite = null;
    } else if (this == SLEEP) {
      return Waits.blocks(thread, ThreadState.WAIT_SLEEP, object);
    } else if (Thread.holdsLock(object)) {
      return ConditionWait.begin(thread, object, object);
    }
    return null;
  }
}
