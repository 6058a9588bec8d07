package jompt.internal.model.inquiry;

import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.locks.Exclusion;
import jompt.internal.model.locks.Locking;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.ompt.StateInfo;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** Finds a thread's state: the model's, unless the JVM says that a working thread is blocked. */
public final class States {
  private States() {}

  @DontInline
  static StateInfo infoOf(ThreadRecord thread) {
    while (true) {
      int moves = thread.moves();
      Scope top = thread.top();
      if (top instanceof Wait wait) {
        return wait.info();
      }
      if (top.state == ThreadState.OVERHEAD) {
        return new StateInfo(ThreadState.OVERHEAD, null);
      }
      if (!top.state.isWork()) {
        // The machinery inside a wait shares that wait's state.
        return new StateInfo(ThreadState.WORK_PARALLEL, null);
      }
      ThreadState blocked = blockedState(thread);
      if (thread.top() == top && (blocked == null || thread.moves() == moves)) {
        return blocked == null ? new StateInfo(top.state, null) : sampled(thread, blocked);
      }
    }
  }

  /** Returns only the state, which spares giving the object waited for a wait id. */
  static ThreadState of(ThreadRecord thread) {
    return thread.top() instanceof Wait wait ? wait.currentState() : infoOf(thread).state();
  }

  /** Returns how a thread is blocked that the model bills as working, or null if it is not. */
  static @Nullable ThreadState unseenWait(ThreadRecord thread) {
    int moves = thread.moves();
    Scope top = thread.top();
    ThreadState blocked = top.state.isWork() ? blockedState(thread) : null;
    if (blocked == null || thread.top() != top || thread.moves() != moves) {
      return null;
    }
    return sampled(thread, blocked).state();
  }

  private static @Nullable ThreadState blockedState(ThreadRecord thread) {
    ThreadState blocked =
        thread.thread == Thread.currentThread()
            ? null
            : thread.model.platform.blockedState(thread.thread);
    return blocked == null && thread.inFileCall ? ThreadState.WAIT_IO : blocked;
  }

  /** Returns whether a thread waits to enter a monitor, and not as part of another wait. */
  public static boolean isAtMonitor(ThreadRecord thread) {
    return thread.top().state.isWork()
        && !thread.polling
        && blockedState(thread) == ThreadState.WAIT_CRITICAL;
  }

  private static StateInfo sampled(ThreadRecord thread, ThreadState blocked) {
    if (thread.polling) {
      return new StateInfo(ThreadState.IDLE, thread.pool);
    }
    if (blocked != ThreadState.WAIT_CRITICAL) {
      return new StateInfo(blocked, null);
    }
    if (!(thread.locks instanceof Locking locking)) {
      return new StateInfo(blocked, null);
    }
    Exclusion update = locking.requested;
    if (update != null) {
      return new StateInfo(ThreadState.WAIT_ATOMIC, update.waitId());
    }
    Object monitor = locking.enteringMonitor;
    return new StateInfo(blocked, monitor == null ? null : thread.model.objects.waitIdOf(monitor));
  }
}
