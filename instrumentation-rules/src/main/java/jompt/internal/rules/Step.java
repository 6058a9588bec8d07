package jompt.internal.rules;

import jompt.internal.model.locks.ConditionWait;
import jompt.internal.model.locks.Mutexes;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.sites.CallSite;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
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
  public @Nullable Scope take(
      ThreadRecord thread, @Nullable Object object, @Nullable CallSite site) {
    if (this == ENTERED) {
      ObjectRecord monitor = thread.enteringMonitor;
      thread.enteringMonitor = null;
      if (monitor != null) {
        Mutexes.acquired(thread, monitor, MutexKind.CRITICAL);
      }
      return null;
    }
    thread.callSite = site;
    if (object == null) {
      return null;
    }
    if (this == ENTERING) {
      thread.enteringMonitor =
          Mutexes.acquire(thread, object, MutexKind.CRITICAL, MutexImplementation.EXCLUSIVE);
    } else if (this == EXITED) {
      Mutexes.release(thread, object, MutexKind.CRITICAL);
    } else if (this == SLEEP) {
      return Waits.blocks(thread, ThreadState.WAIT_SLEEP, object);
    } else if (Thread.holdsLock(object)) {
      return ConditionWait.begin(thread, object, object);
    }
    return null;
  }
}
