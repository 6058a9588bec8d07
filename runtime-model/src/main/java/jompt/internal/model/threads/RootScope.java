package jompt.internal.model.threads;

import jompt.ompt.Endpoint;
import jompt.ompt.ThreadState;
import jompt.ompt.ThreadType;

/** A thread's root task, at the bottom of its stack. Its begin and end are the thread's. */
final class RootScope extends Scope {
  private int size = 1;

  RootScope(ThreadRecord thread, TaskRecord root) {
    super(thread, root, ThreadState.WORK_SERIAL);
  }

  void becomeWorker() {
    work();
  }

  @Override
  protected Sleeper fold(Wait wait) {
    return new Sleeper(wait);
  }

  @Override
  protected void begin() {
    size = thread.leagueSize();
    thread.callbacks.threadBegin(
        thread, thread.pool == null ? ThreadType.INITIAL : ThreadType.WORKER);
    thread.callbacks.implicitTask(thread, Endpoint.BEGIN, null, task, size, thread.indexInPool);
  }

  @Override
  protected void end() {
    // A worker that met the agent late joined its pool after its begin.
    int index = Math.min(thread.indexInPool, size - 1);
    thread.callbacks.implicitTask(thread, Endpoint.END, null, task, size, index);
    thread.callbacks.threadEnd(thread);
  }
}
