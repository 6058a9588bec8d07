package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.List;
import jompt.ompt.waits.PoolView.Capacity;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a pool's insides. A subclass's constructor counts the workers and the progress.
 */
abstract sealed class PoolState permits ExecutorState, ForkJoinState {
  private final List<Thread> workers = new ArrayList<>();
  private int busy;
  private long progress;

  final void addWorker(Thread worker, boolean isBusy) {
    workers.add(worker);
    busy += isBusy ? 1 : 0;
  }

  final void addProgress(long tasks) {
    progress += tasks;
  }

  final List<Thread> workers() {
    return workers;
  }

  final int busy() {
    return busy;
  }

  final long progress() {
    return progress;
  }

  abstract Object pool();

  abstract long queued();

  abstract boolean isShutDown();

  /** Returns whether it holds a task that time alone will make due. */
  abstract boolean hasDelayedTasks();

  /** Returns whether its idle workers stay for ever. */
  abstract boolean keepsIdleWorkers();

  /** Returns the queued tasks, or null if they cannot be read. */
  abstract @Nullable List<Object> tasks();

  abstract Capacity capacity(Census census);
}
