package jompt.internal.rules;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import jompt.internal.model.sites.CallSites;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import org.jspecify.annotations.Nullable;

/**
 * What the application's rewritten classes call. It is defined as {@link #DEFINED_AS}, because
 * every class loader and module can reach {@code java.lang}. The frames that wrap a call are
 * hidden, so that stack traces stay as they were.
 */
// It stands in for the application's own calls, and notes its faults as woven code does.
@SuppressWarnings({"WaitNotInLoop", "StaticAssignmentOfThrowable"})
public final class ApplicationHooks {
  public static final String DEFINED_AS = "java/lang/JomptHooks";

  private ApplicationHooks() {}

  /**
   * Announces the site of the call that follows, or with {@link CallSites#NONE}, that it is over.
   */
  @DontInline
  public static void at(int site) {
    run(Step.AT, null, site);
  }

  @DontInline
  public static void monitorEntering(Object monitor, int site) {
    run(Step.ENTERING, monitor, site);
  }

  @DontInline
  public static void monitorEntered() {
    run(Step.ENTERED, null, CallSites.NONE);
  }

  @DontInline
  public static void monitorExited(Object monitor, int site) {
    run(Step.EXITED, monitor, site);
  }

  @Hidden
  public static void sleep(long millis) throws InterruptedException {
    Scope scope = run(Step.SLEEP, Thread.currentThread(), CallSites.NONE);
    try {
      Thread.sleep(millis);
    } finally {
      Hooks.close(scope);
    }
  }

  @Hidden
  public static void waitOn(Object monitor) throws InterruptedException {
    Scope scope = run(Step.WAIT, monitor, CallSites.NONE);
    try {
      monitor.wait();
    } finally {
      Hooks.close(scope);
    }
  }

  @Hidden
  public static void waitOn(Object monitor, long millis) throws InterruptedException {
    Scope scope = run(Step.WAIT, monitor, CallSites.NONE);
    try {
      monitor.wait(millis);
    } finally {
      Hooks.close(scope);
    }
  }

  @Hidden
  public static void waitOn(Object monitor, long millis, int nanos) throws InterruptedException {
    Scope scope = run(Step.WAIT, monitor, CallSites.NONE);
    try {
      monitor.wait(millis, nanos);
    } finally {
      Hooks.close(scope);
    }
  }

  @ForceInline
  private static @Nullable Scope run(Step step, @Nullable Object object, int site) {
    ThreadRecord thread = null;
    int depth = 0;
    try {
      ThreadRecord entered = Hooks.enterInline();
      if (entered == null) {
        return null;
      }
      depth = entered.top.depth;
      thread = entered;
      Scope scope = step.take(thread, object, CallSites.get(site));
      thread.busy = false;
      return scope;
    } catch (Throwable fault) {
      Running.lastFault = fault;
      Running.faults++;
      if (thread != null) {
        thread.depthBeforeFault = depth;
      }
      return null;
    }
  }
}
