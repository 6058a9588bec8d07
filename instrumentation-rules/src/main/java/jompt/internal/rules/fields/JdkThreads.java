package jompt.internal.rules.fields;

import static jompt.internal.rules.fields.Fields.MEMORY;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** The fields of {@code Thread}. */
public final class JdkThreads {

  private static final long ID = Fields.offset(Thread.class, "tid");
  private static final long HOLDER = Fields.optionalOffset(Thread.class, "holder");
  private static final long STATUS =
      Fields.offset(
          HOLDER < 0 ? Thread.class : Fields.requiredClass("java.lang.Thread$FieldHolder"),
          "threadStatus");
  private static final @Nullable Class<?> VIRTUAL = Fields.optionalClass("java.lang.VirtualThread");
  private static final long CARRIER =
      VIRTUAL == null ? -1 : Fields.offset(VIRTUAL, "carrierThread");

  private static final PrivateField TARGET = PrivateField.of("java.lang.Thread", "target");
  private static final PrivateField HELD_TASK =
      PrivateField.of("java.lang.Thread$FieldHolder", "task");
  private static final PrivateField CONTINUATION =
      PrivateField.of("java.lang.VirtualThread", "cont");
  private static final PrivateField CONTINUED =
      PrivateField.of("jdk.internal.vm.Continuation", "target");
  private static final PrivateField VIRTUAL_TASK =
      PrivateField.of("java.lang.VirtualThread$VThreadContinuation$1", "val$task");

  private static final PrivateField RUNNERS_TASK =
      PrivateField.of("java.util.concurrent.ThreadPerTaskExecutor$TaskRunner", "task");

  private JdkThreads() {}

  @ForceInline
  public static long idOf(Thread thread) {
    return MEMORY.getLong(thread, ID);
  }

  public static boolean isVirtual(Thread thread) {
    return thread.getClass() == VIRTUAL;
  }

  public static Thread currentCarrier() {
    Thread current = Thread.currentThread();
    Thread carrier = carrierOf(current);
    return carrier != null ? carrier : current;
  }

  /** Returns the platform thread that a virtual thread is mounted on. */
  public static @Nullable Thread carrierOf(Thread thread) {
    return isVirtual(thread) ? (Thread) MEMORY.getReferenceVolatile(thread, CARRIER) : null;
  }

  public static boolean hasTerminated(Thread thread) {
    return isVirtual(thread)
        ? thread.getState() == Thread.State.TERMINATED
        : (statusOf(thread) & ThreadStatus.TERMINATED) != 0;
  }

  /** Returns whether a thread works for the JVM: the collector, signals, carriers and the like. */
  @DontInline
  public static boolean isJvmService(Thread thread) {
    if (isVirtual(thread)) {
      Object body = bodyOf(thread);
      Object wrapped = RUNNERS_TASK.find(body);
      Object task = wrapped != null ? wrapped : body;
      return task != null && task.getClass().getName().startsWith("sun.nio.ch.Poller");
    }
    if (thread.getClass().getClassLoader() != null) {
      return false;
    }
    ThreadGroup group = thread.getThreadGroup();
    return thread.getClass().getName().startsWith("jdk.internal.misc.")
        || (thread.isDaemon()
            && group != null
            && "system".equals(group.getName())
            && !(thread instanceof ForkJoinWorkerThread))
        || isDestroyer(thread);
  }

  public static @Nullable ThreadState blockedState(Thread thread) {
    if (isVirtual(thread)) {
      Thread.State state = thread.getState();
      if (state == Thread.State.BLOCKED) {
        return ThreadState.WAIT_CRITICAL;
      }
      boolean waits = state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
      return !waits
          ? null
          : LockSupport.getBlocker(thread) == null
              ? ThreadState.WAIT_CONDITION
              : parkedState(thread);
    }
    int status = statusOf(thread);
    if ((status & ThreadStatus.BLOCKED_ON_MONITOR) != 0) {
      return ThreadState.WAIT_CRITICAL;
    }
    if ((status & ThreadStatus.SLEEPING) != 0) {
      return ThreadState.WAIT_SLEEP;
    }
    if ((status & ThreadStatus.IN_OBJECT_WAIT) != 0) {
      return ThreadState.WAIT_CONDITION;
    }
    return (status & ThreadStatus.PARKED) != 0 ? parkedState(thread) : null;
  }

  /** Tells from its blocker what a thread waits for that parked before the hooks were there. */
  private static ThreadState parkedState(Thread thread) {
    Object blocker = LockSupport.getBlocker(thread);
    if (blocker == null) {
      return ThreadState.WAIT_PARK;
    }
    if (blocker instanceof ForkJoinPool) {
      return ThreadState.IDLE;
    }
    if (blocker instanceof Condition) {
      return ThreadState.WAIT_CONDITION;
    }
    if (blocker instanceof Future<?>) {
      return ThreadState.WAIT_TASKWAIT;
    }
    String type = blocker.getClass().getName();
    if (type.startsWith("java.util.concurrent.locks.")) {
      return ThreadState.WAIT_LOCK;
    }
    if (type.startsWith("java.util.concurrent.CountDownLatch")) {
      return ThreadState.WAIT_LATCH;
    }
    if (type.startsWith("java.util.concurrent.Semaphore")) {
      return ThreadState.WAIT_SEMAPHORE;
    }
    return type.startsWith("java.util.concurrent.Phaser")
        ? ThreadState.WAIT_BARRIER_EXPLICIT
        : ThreadState.WAIT_PARK;
  }

  /** The launcher's own thread, which waits for the JVM's end. No Java code has started it. */
  private static boolean isDestroyer(Thread thread) {
    return thread.getClass() == Thread.class
        && bodyOf(thread) == null
        && "DestroyJavaVM".equals(thread.getName());
  }

  /** Returns the {@code Runnable} that a thread was started with. */
  public static @Nullable Object bodyOf(Thread thread) {
    if (isVirtual(thread)) {
      return VIRTUAL_TASK.find(CONTINUED.find(CONTINUATION.find(thread)));
    }
    return TARGET.isIn(thread)
        ? TARGET.get(thread)
        : HELD_TASK.find(MEMORY.getReference(thread, HOLDER));
  }

  /** Returns a platform thread's {@link ThreadStatus}. A subclass may override {@code getState}. */
  public static int statusOf(Thread thread) {
    Object holder = HOLDER < 0 ? thread : MEMORY.getReference(thread, HOLDER);
    return holder == null ? 0 : MEMORY.getIntVolatile(holder, STATUS);
  }
}
