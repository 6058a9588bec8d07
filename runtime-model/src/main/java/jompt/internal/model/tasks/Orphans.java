package jompt.internal.model.tasks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The pending tasks of threads that have ended. */
public final class Orphans {
  private final AtomicReference<@Nullable PendingTasks> newest = new AtomicReference<>();

  /** Keeps a list unless all its tasks have begun. */
  public void adopt(PendingTasks tasks) {
    if (tasks.dropBegun()) {
      do {
        tasks.next = newest.get();
      } while (!newest.compareAndSet(tasks.next, tasks));
    }
  }

  /** Lets go of the lists whose tasks have all begun since. */
  public void sweep() {
    for (PendingTasks tasks : takeAll()) {
      adopt(tasks);
    }
  }

  public List<PendingTasks> takeAll() {
    List<PendingTasks> all = new ArrayList<>();
    for (PendingTasks tasks = newest.getAndSet(null); tasks != null; tasks = tasks.next) {
      all.add(tasks);
    }
    return all;
  }
}
