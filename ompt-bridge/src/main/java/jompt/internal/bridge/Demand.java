package jompt.internal.bridge;

import java.util.EnumSet;
import java.util.Set;
import jompt.ompt.Callback;
import jompt.ompt.SetResult;

/** What the tools asked for while they initialized. It decides what is rewritten and recorded. */
public final class Demand {
  private static final Set<Callback> CHEAP =
      EnumSet.of(
          Callback.THREAD_BEGIN,
          Callback.THREAD_END,
          Callback.POOL_BEGIN,
          Callback.POOL_END,
          Callback.WAIT,
          Callback.TASK_FAILED,
          Callback.RESULT_READ,
          Callback.LOCK_NESTING,
          Callback.RESOURCE_TAKEN,
          Callback.RESOURCE_RETURNED,
          Callback.CONTROL_TOOL);
  private static final Set<Callback> ABOUT_MUTEXES =
      EnumSet.of(
          Callback.LOCK_INIT,
          Callback.LOCK_DESTROY,
          Callback.MUTEX_ACQUIRE,
          Callback.MUTEX_ACQUIRED,
          Callback.MUTEX_RELEASED,
          Callback.NEST_LOCK);

  boolean tasks;
  boolean mutexes;
  boolean nestings;
  boolean callSites;
  int threadSlots;
  int regionSlots;
  int taskSlots;

  /** Returns whether every task and team membership gets a record. */
  public boolean tasks() {
    return tasks;
  }

  /** Returns whether every use of a mutex is reported. */
  public boolean mutexes() {
    return mutexes;
  }

  /** Returns whether the locks that each thread holds are followed. */
  public boolean nestings() {
    return nestings;
  }

  /** Returns whether the application's monitors and calls of locks are rewritten. */
  public boolean monitors() {
    return callSites && (mutexes || nestings);
  }

  /** Returns whether the application's classes are rewritten. */
  public boolean callSites() {
    return callSites;
  }

  public int threadSlots() {
    return threadSlots;
  }

  public int regionSlots() {
    return regionSlots;
  }

  public int taskSlots() {
    return taskSlots;
  }

  /** Asks for what a profile needs, whatever the tools want. */
  public void addProfile() {
    tasks = true;
    callSites = true;
  }

  void add(Callback callback) {
    tasks |= !CHEAP.contains(callback);
    mutexes |= ABOUT_MUTEXES.contains(callback);
    nestings |= callback == Callback.LOCK_NESTING;
  }

  /** Returns how reliably a callback fires, given this demand. */
  SetResult answerFor(Callback callback) {
    if (ABOUT_MUTEXES.contains(callback)) {
      // Without rewritten call sites, synchronized is not reported.
      return !mutexes ? SetResult.NEVER : callSites ? SetResult.ALWAYS : SetResult.SOMETIMES_PAIRED;
    }
    if (callback == Callback.LOCK_NESTING) {
      return nestings ? SetResult.SOMETIMES : SetResult.NEVER;
    }
    if (callback == Callback.WAIT) {
      // Waiting for a monitor is only ever sampled.
      return SetResult.SOMETIMES_PAIRED;
    }
    if (callback == Callback.RESULT_READ && !tasks) {
      return SetResult.SOMETIMES;
    }
    return tasks || CHEAP.contains(callback) ? SetResult.ALWAYS : SetResult.NEVER;
  }
}
