package jompt.ompt;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import jompt.internal.bridge.RunningApi;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.waits.WaitInspector;
import org.jspecify.annotations.Nullable;

/**
 * The inquiry functions. None waits for the application, and all work from any thread and inside
 * callbacks, except {@link #statistics} and {@link #waits}.
 *
 * <p>With the agent on a test JVM they replace sleeps:
 *
 * <pre>{@code
 * await().until(() -> Ompt.get().isWaitingOn(reader, lock));
 * }</pre>
 */
public interface Ompt {
  /**
   * Returns the running agent's inquiry functions.
   *
   * @throws IllegalStateException if no agent watches this JVM
   */
  static Ompt get() {
    Ompt ompt = RunningApi.ompt(Ompt.class);
    if (ompt == null) {
      throw new IllegalStateException(
          "jompt is not watching this JVM: start it with -javaagent:jompt.jar");
    }
    return ompt;
  }

  /** Returns the running agent's inquiry functions, if there is one. */
  static Optional<Ompt> find() {
    return Optional.ofNullable(RunningApi.ompt(Ompt.class));
  }

  /** Returns a thread's state and wait id, which always belong together. */
  StateInfo getState(Thread thread);

  /** Returns the calling thread's state. */
  default StateInfo getState() {
    return getState(Thread.currentThread());
  }

  /**
   * Returns a thread's task at a level. Level 0 is the current task and level 1 the one suspended
   * beneath it; below a member's implicit task come the tasks of the region's caller. Explicit
   * tasks appear only if a tool {@linkplain ToolContext#trackTasks tracks tasks}.
   */
  Optional<TaskInfo> getTaskInfo(Thread thread, int level);

  /** Returns the calling thread's task at a level. */
  default Optional<TaskInfo> getTaskInfo(int level) {
    return getTaskInfo(Thread.currentThread(), level);
  }

  /** Returns a thread's region at a level. Level 0 is the innermost. */
  Optional<ParallelInfo> getParallelInfo(Thread thread, int level);

  /** Returns the calling thread's region at a level. */
  default Optional<ParallelInfo> getParallelInfo(int level) {
    return getParallelInfo(Thread.currentThread(), level);
  }

  /** Returns the handle that carries a thread's {@linkplain DataSlot data}, if it is watched. */
  Optional<OmptThread> getThreadData(Thread thread);

  /** Returns a number that no call, task, region or wait id has had or will have. */
  long getUniqueId();

  /** Returns the states that {@link #getState} can answer. */
  List<ThreadState> enumerateStates();

  /**
   * Sends a command to every tool's {@link Callbacks#controlTool}: {@code omp_control_tool}.
   *
   * @return the first answer other than 1 (ignored), else 1; -2 with no tool; -1 if no tool has
   *     that callback
   */
  int controlTool(int command, int modifier, @Nullable Object argument);

  /** Returns every watched thread. Each entry is consistent in itself, but not with the others. */
  List<ThreadSnapshot> snapshot();

  /**
   * Returns the same, but of a crowd of virtual threads that sleep or wait for a socket, a latch or
   * a future, only about {@code crowd}, at random. So it costs no more because more of them sleep.
   */
  @Experimental
  List<ThreadSnapshot> snapshot(int crowd);

  /** Returns the entry that a snapshot would have for the thread with an id, if it is watched. */
  @Experimental
  Optional<ThreadSnapshot> snapshotOf(long threadId);

  /**
   * Returns for how long no watched thread has been seen to run, to submit a task, or to begin or
   * end a wait. A tool that samples can rest meanwhile. The answer may be a second old.
   */
  @Experimental
  long stillNanos();

  /** Returns every pool that has been seen and has not ended. */
  List<Pool> pools();

  /**
   * Returns a thread's application frames, innermost first and without any pool's machinery. If a
   * tool tracks tasks, those of a region's task go on with those of the region's caller.
   */
  List<Site> logicalStack(Thread thread);

  /** Returns a thread's whole stack, innermost first, without calling a method of the thread's. */
  @Experimental
  List<StackTraceElement> stackOf(Thread thread);

  /**
   * Returns whether another thread's stack may be read now without being asked for. On JDK 17 that
   * pauses all threads, and such pauses share one allowance.
   */
  @Experimental
  boolean mayPause();

  /** Returns whether the top of a stack is in a loop that only another thread can end. */
  @Experimental
  boolean isSpinning(List<StackTraceElement> stack);

  /** Returns what may be kept of an exception. */
  @Experimental
  ExceptionCopy copyOf(Throwable exception);

  /** Returns a pool's identity in the {@link #statistics}. Do not call it from a callback. */
  @Experimental
  Identity identityOf(Pool pool);

  /** Returns the identity of a thread's pool or group. Do not call it from a callback. */
  @Experimental
  Identity identityOf(OmptThread thread);

  /** Returns the wait id of a lock, condition, barrier, future, thread or any other object. */
  WaitId waitIdOf(Object object);

  /** Returns whether a thread is now in a wait state for a lock, barrier, future or the like. */
  default boolean isWaitingOn(Thread thread, Object object) {
    WaitId waitId = getState(thread).waitId();
    return waitId != null && waitId.value() == waitIdOf(object).value();
  }

  /** Returns whether a pool has no task queued and none of its workers is running one. */
  boolean isIdle(Executor pool);

  /** Creates an unstarted daemon thread that is not watched, nor are the threads that it starts. */
  Thread newUnwatchedThread(String name, Runnable body);

  /** Adds up every thread's counters. It takes a lock, so do not call it from a callback. */
  @Experimental
  Statistics statistics();

  /** Returns what finds out who waits for what. It is slow, so do not use it in a callback. */
  @Experimental
  WaitInspector waits();
}
