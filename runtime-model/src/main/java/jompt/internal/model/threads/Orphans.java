package jompt.internal.model.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The pending tasks of threads that have ended. */
public final class Orphans {
  /** Tasks that one thread has created, and that may not have run yet. */
  public abstract static class Tasks {
    private @Nullable Tasks next;

    /** Forgets those that have begun, and returns whether any is left. */
    protected abstract boolean dropBegun();

    /** Ends each that has not begun, because the agent stops. */
    public abstract void abandon(ThreadRecord standIn);
  }

  private final AtomicReference<@Nullable Tasks> newest = new AtomicReference<>();

  /** Keeps a list unless all its tasks have begun. */
  public void adopt(Tasks tasks) {
    if (tasks.dropBegun()) {
      do {
        tasks.next = newest.get();
      } while (!newest.compareAndSet(tasks.next, tasks));
    }
  }

  /** Lets go of the lists whose tasks have all begun since. */
  public void sweep() {
    for (Tasks tasks : takeAll()) {
      adopt(tasks);
    }
  }

  public List<Tasks> takeAll() {
    List<Tasks> all = new ArrayList<>();
    for (Tasks tasks = newest.getAndSet(null); tasks != null; tasks = tasks.next) {
      all.add(tasks);
    }
    return all;
  }
}
