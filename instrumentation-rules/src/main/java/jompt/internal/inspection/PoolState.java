package jompt.internal.inspection;

import java.util.List;
import jompt.ompt.waits.PoolView.Capacity;
import org.jspecify.annotations.Nullable;

/** One reading of a pool's insides. */
sealed interface PoolState permits ExecutorState, ForkJoinState {
  Object pool();

  List<Thread> workers();

  int busy();

  long queued();

  long progress();

  boolean isShutDown();

  /** Returns whether it holds a task that time alone will make due. */
  boolean hasDelayedTasks();

  /** Returns whether its idle workers stay for ever. */
  boolean keepsIdleWorkers();

  /** Returns the queued tasks, or null if they cannot be read. */
  @Nullable List<Object> tasks();

  Capacity capacity(Census census);
}
