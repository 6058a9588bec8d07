package jompt.internal.model;

import java.util.List;
import jompt.internal.model.barriers.Arrival;
import jompt.internal.model.barriers.BarrierRecord;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Wait;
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

  private static @Nullable ThreadRecord recordOf(Thread thread) {
    Model model = Running.model();
    return model == null ? null : model.threads.find(thread);
  }
}
