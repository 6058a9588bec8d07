package jompt.internal.inspection;

import java.util.concurrent.locks.LockSupport;
import jompt.internal.model.inquiry.Facts;
import jompt.internal.rules.fields.JdkThreads;
import jompt.internal.rules.fields.ThreadStatus;
import org.jspecify.annotations.Nullable;

/** One reading of a thread's fields. Its stack is added later, if it is needed. */
final class ThreadReading {

  /** Before 21.0.2 a virtual thread's state does not tell whether its wait has a time limit. */
  private static final boolean HIDES_TIME_LIMITS =
      Runtime.version().feature() < 22 && Runtime.version().update() < 2;

  /** What the JVM says that a thread does. */
  enum Activity {
    RUNNING,
    /** A virtual thread that could run, and has no carrier. */
    READY,
    BLOCKED,
    SLEEPING,
    IN_OBJECT_WAIT,
    PARKED,
    ENDED
  }

  /** A monitor's object as the JVM names it, and the id of its owner or -1. */
  record Monitor(String className, int identityHash, long ownerId) {}

  final Thread thread;
  final long id;
  final @Nullable Object blocker;

  /** The carrier of a virtual thread that is mounted. */
  final @Nullable Thread carrier;

  final boolean isTimed;
  Activity activity;

  /** Changes whenever the thread starts another wait or, if it runs, uses the CPU. */
  long token;

  /** How many waits the JVM has counted. */
  long waits;

  long cpuNanos;
  boolean isInNative;

  /** The monitor that it waits to enter or waits on. */
  @Nullable Monitor monitor;

  /** For how long it has been seen to do this. */
  long nanos;

  /** Whether it has kept using the CPU all that time. */
  boolean isBusy;

  /** Where every sample of the last look found it, if it has been busy since. */
  @Nullable String place;

  /** How many threads that wait for the same thing it stands for, besides itself. */
  int alike;

  /** Null until it has been asked for; empty if it could not be read. */
  @Nullable CallStack stack;

  @SuppressWarnings("ReferenceEquality")
  ThreadReading(Thread thread) {
    this.thread = thread;
    this.id = JdkThreads.idOf(thread);
    this.carrier = JdkThreads.carrierOf(thread);
    if (JdkThreads.isVirtual(thread) && carrier == null) {
      Thread.State state =
          thread.getState(); // The JDK's final class, so none of the application's code.
      activity = activityOf(state);
      isTimed = state == Thread.State.TIMED_WAITING || HIDES_TIME_LIMITS;
    } else {
      // A mounted thread waits only if its carrier does.
      int status = JdkThreads.statusOf(carrier == null ? thread : carrier);
      activity = JdkThreads.carrierOf(thread) == carrier ? activityOf(status) : Activity.RUNNING;
      isTimed = (status & ThreadStatus.WITH_TIMEOUT) != 0;
    }
    this.blocker = activity == Activity.PARKED ? LockSupport.getBlocker(thread) : null;
    this.token = (long) System.identityHashCode(blocker) + activity.hashCode();
    if (!JvmThreads.hasInfo(thread)) {
      // The JVM's own count of its waits is out of reach.
      token += blocker == null ? Facts.waitCount(thread) : LockQueue.turnAt(blocker);
    }
  }

  private static Activity activityOf(Thread.State state) {
    return switch (state) {
      case NEW, RUNNABLE -> Activity.READY;
      case BLOCKED -> Activity.BLOCKED;
      case WAITING, TIMED_WAITING -> Activity.PARKED;
      case TERMINATED -> Activity.ENDED;
    };
  }

  private static Activity activityOf(int status) {
    if ((status & ThreadStatus.ALIVE) == 0) {
      return Activity.ENDED;
    } else if ((status & ThreadStatus.BLOCKED_ON_MONITOR) != 0) {
      return Activity.BLOCKED;
    } else if ((status & ThreadStatus.SLEEPING) != 0) {
      return Activity.SLEEPING;
    } else if ((status & ThreadStatus.IN_OBJECT_WAIT) != 0) {
      return Activity.IN_OBJECT_WAIT;
    }
    return (status & ThreadStatus.PARKED) != 0 ? Activity.PARKED : Activity.RUNNING;
  }

  boolean isVirtual() {
    return JdkThreads.isVirtual(thread);
  }

  /** A thread may override {@code equals}. */
  @SuppressWarnings("ReferenceEquality")
  boolean isOf(Thread other) {
    return thread == other;
  }

  boolean isWaiting() {
    return activity != Activity.RUNNING && activity != Activity.READY && activity != Activity.ENDED;
  }

  /** Returns whether a cleaner's thread waits for its next reference. */
  boolean restsAtQueue() {
    return activity == Activity.IN_OBJECT_WAIT || LockQueue.lockOfCondition(blocker) != null;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isSameWaitAs(@Nullable ThreadReading later) {
    return later != null
        && later.activity == activity
        && later.blocker == blocker
        && later.token == token;
  }

  /** Returns its stack as far as it has been read. */
  CallStack stack() {
    return stack == null ? CallStack.UNREAD : stack;
  }
}
