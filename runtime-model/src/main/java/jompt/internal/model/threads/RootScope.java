package jompt.internal.model.threads;

import jompt.internal.model.tasks.TaskRecord;
import jompt.ompt.ThreadState;

/** A thread's root task, at the bottom of its stack. */
final class RootScope extends Scope {
  RootScope(ThreadRecord thread, TaskRecord root) {
    super(thread, root, ThreadState.WORK_SERIAL);
  }

  void becomeWorker() {
    work();
  }
}
