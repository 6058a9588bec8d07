package jompt.internal.model.waits;

import jompt.internal.model.threads.ThreadRecord;

/**
 * A wait that most often ends within nanoseconds, such as a worker's look into a queue that has a
 * task. Unless tasks are tracked, it gets a scope only if the thread goes on to block.
 */
public interface DeferredWait {
  /** Opens the wait's scope. */
  void open(ThreadRecord thread);
}
