package jompt.internal.model.inquiry;

import java.util.List;
import jompt.internal.model.barriers.Arrival;
import jompt.internal.model.barriers.BarrierRecord;
import jompt.internal.model.evidence.EndedTask;
import jompt.internal.model.evidence.Fate;
import jompt.internal.model.locks.LockAccount;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.resources.ResourceRecord;
import jompt.internal.model.resources.ResourceWait;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import org.jspecify.annotations.Nullable;

/** What only the hooks can know, for the inspector that finds out who waits for what. */
public final class Facts {
  private Facts() {}

  /**
   * Returns the synchronizer, condition, barrier, future, thread or pool that a thread waits for.
   */
  public static @Nullable Object awaitedObject(Thread thread) {
    ThreadRecord record = recordOf(thread);
    return record != null && record.top() instanceof Wait wait ? wait.awaitedObject() : null;
  }

  /** Returns the {@code CompletableFuture} that a thread's innermost async stage will complete. */
  public static @Nullable Object runningFuture(Thread thread) {
    ThreadRecord record = recordOf(thread);
    return record == null ? null : record.runningFuture;
  }

  /**
   * Returns the last few distinct threads that have arrived at a barrier, or at a phaser's root.
   */
  public static List<Arrival> pastArrivers(Object barrier) {
    Model model = Running.model();
    ObjectRecord record =
        model == null ? null : model.objects.find(model.platform.identityOf(barrier));
    return record != null && record.part() instanceof BarrierRecord known
        ? known.arrivals()
        : List.of();
  }

  /** Returns whether a thread is the agent's or a tool's, or was started by one that is. */
  public static boolean isUnwatched(Thread thread) {
    ThreadRecord record = recordOf(thread);
    return record != null && (record.own || (record.pool != null && record.pool.hidden));
  }

  /** Returns a number that changes whenever a thread begins or ends a wait, or 0 if not known. */
  public static int waitCount(Thread thread) {
    ThreadRecord record = recordOf(thread);
    return record == null ? 0 : record.moves();
  }

  /** Returns how many tasks have ended on a platform thread, or 0 if that is not known. */
  public static long tasksRun(Thread thread) {
    ThreadRecord record = recordOf(thread);
    return record == null ? 0 : record.tasksRun();
  }

  /** Returns whether a thread is in a call on a file or a pipe. */
  public static boolean isInFileCall(Thread thread) {
    ThreadRecord record = recordOf(thread);
    return record != null && record.inFileCall;
  }

  /** Returns the resource of which a thread asks for a unit. */
  public static @Nullable ResourceRecord resourceAwaitedBy(Thread thread) {
    ThreadRecord record = recordOf(thread);
    return record != null && record.top() instanceof ResourceWait wait ? wait.resource() : null;
  }

  /** Returns the threads that are likely to signal a condition of a lock's synchronizer. */
  public static List<Long> signallersOf(Object lock, Object condition) {
    Model model = Running.model();
    ObjectRecord record = model == null ? null : model.objects.find(lock);
    return record != null && record.part() instanceof LockAccount account
        ? account.signallersOf(condition)
        : List.of();
  }

  /** Returns the live thread that has an id, if it is watched. */
  public static @Nullable Thread threadOf(long threadId) {
    Model model = Running.model();
    ThreadRecord record = model == null ? null : model.threads.read(threadId);
    return record == null ? null : record.thread;
  }

  /** Returns what became of a thread, if it has failed or ended and that is still remembered. */
  public static @Nullable Fate fateOf(long threadId) {
    Model model = Running.model();
    return model == null ? null : model.fates.of(threadId);
  }

  /** Returns the tasks that have ended since the last call, as far as there was room for them. */
  public static List<EndedTask> takeEndedTasks() {
    Model model = Running.model();
    return model == null ? List.of() : model.endedTasks.take();
  }

  /** Returns the virtual threads last seen to wait for a lock, a resource or a barrier. */
  public static List<Thread> virtualThreadsToWatch() {
    Model model = Running.model();
    return model == null ? List.of() : model.stalledVirtualThreads;
  }

  /** Returns the watched pools, each with its reader. */
  public static List<PoolRecord> pools() {
    Model model = Running.model();
    return model == null ? List.of() : model.pools.all();
  }

  private static @Nullable ThreadRecord recordOf(Thread thread) {
    Model model = Running.model();
    return model == null ? null : model.threads.read(thread);
  }
}
