package jompt.internal.rules.pools;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.rules.fields.Fields;
import jompt.internal.rules.fields.PrivateField;

/** A {@code ForkJoinPool}, read from its work queues. */
public final class ForkJoinReader implements PoolReader {
  private static final PrivateField QUEUES = field("queues");
  private static final PrivateField PARALLELISM = field(Fields.JDK < 19 ? "mode" : "parallelism");
  private static final PrivateField RUN_STATE = field(Fields.JDK < 19 ? "mode" : "runState");
  private static final PrivateField BOUNDS = field(Fields.JDK < 22 ? "bounds" : "config");
  private static final PrivateField TIMER = field("delayScheduler");
  private static final PrivateField TIMER_SIZE =
      PrivateField.concurrent("DelayScheduler", "restingSize");
  private static final PrivateField OWNER =
      PrivateField.concurrent("ForkJoinPool$WorkQueue", "owner");
  private static final PrivateField SLOTS =
      PrivateField.concurrent("ForkJoinPool$WorkQueue", "array");
  private static final PrivateField BASE =
      PrivateField.concurrent("ForkJoinPool$WorkQueue", "base");
  private static final PrivateField TOP = PrivateField.concurrent("ForkJoinPool$WorkQueue", "top");

  static final List<PrivateField> FIELDS =
      List.of(QUEUES, PARALLELISM, RUN_STATE, OWNER, SLOTS, BASE, TOP);

  private static final long SHUT_DOWN =
      PrivateField.constant(Fields.CONCURRENT + "ForkJoinPool", "SHUTDOWN");
  private static final long TERMINATED =
      PrivateField.constant(Fields.CONCURRENT + "ForkJoinPool", "TERMINATED");
  private static final int SPARES_SHIFT = Fields.JDK < 22 ? 16 : 32;
  private static final int PARALLELISM_MASK = 0xffff;

  ForkJoinReader() {}

  private static PrivateField field(String name) {
    return PrivateField.concurrent("ForkJoinPool", name);
  }

  /** It may have more while some of them are blocked. */
  @Override
  public long maxSize(Object pool) {
    return PARALLELISM.number(pool) & PARALLELISM_MASK;
  }

  /** Its parallelism, and the spare threads that it may add. */
  @Override
  public long hardLimit(Object pool) {
    return !BOUNDS.exists()
        ? UNKNOWN
        : ((BOUNDS.number(pool) >>> SPARES_SHIFT) & PARALLELISM_MASK) + maxSize(pool);
  }

  @Override
  public long queued(Object pool) {
    long queued = 0;
    for (Object queue : queuesOf(pool)) {
      queued += Math.max(0, (int) TOP.number(queue) - (int) BASE.number(queue));
    }
    return queued;
  }

  @Override
  public long delayed(Object pool) {
    Object timer = TIMER.find(pool);
    return timer != null && TIMER_SIZE.isIn(timer) ? TIMER_SIZE.number(timer) : 0;
  }

  @Override
  public List<Worker> workers(Object pool) {
    List<Worker> workers = new ArrayList<>();
    for (Object queue : queuesOf(pool)) {
      if (OWNER.get(queue) instanceof Thread worker) {
        workers.add(new Worker(worker, LockSupport.getBlocker(worker) != pool));
      }
    }
    return workers;
  }

  /** It counts a task when it leaves its queue, but not one that a worker pops from its own. */
  @Override
  public long progress(Object pool) {
    long taken = 0;
    for (Object queue : queuesOf(pool)) {
      taken += Integer.toUnsignedLong((int) BASE.number(queue));
    }
    return taken;
  }

  @Override
  public boolean isShutDown(Object pool) {
    return (RUN_STATE.number(pool) & SHUT_DOWN) != 0;
  }

  @Override
  public boolean isTerminated(Object pool) {
    return (RUN_STATE.number(pool) & TERMINATED) != 0;
  }

  @Override
  public boolean forEachQueued(Object pool, Predicate<Object> visitor) {
    for (Object queue : queuesOf(pool)) {
      if (SLOTS.get(queue) instanceof Object[] slots && !QueueReader.forEachIn(slots, visitor)) {
        return false;
      }
    }
    return true;
  }

  private static List<Object> queuesOf(Object pool) {
    List<Object> queues = new ArrayList<>();
    if (QUEUES.get(pool) instanceof Object[] all) {
      QueueReader.forEachIn(all, queues::add);
    }
    return queues;
  }
}
