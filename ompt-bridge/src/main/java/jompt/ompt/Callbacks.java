package jompt.ompt;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Tool} can be told. Those of OMPT come first, then jompt's extensions.
 *
 * <p>A callback runs on the application's thread, so it must be quick and must not block. The locks
 * and pools that it uses cause no events. {@code thread} is the thread that the event describes.
 * That is the current one, except for the end events of threads still alive at exit, and for what
 * follows a garbage collection: there the agent's thread stands in.
 *
 * <p>A {@code region} is null in a root task, and once that region has ended.
 */
public interface Callbacks {
  /** A thread meets its first modelled construct. */
  default void threadBegin(OmptThread thread, ThreadType type) {}

  /** A thread ends, or the agent stops watching it. */
  default void threadEnd(OmptThread thread) {}

  /** The task {@code encountering} opens a region. */
  default void parallelBegin(OmptThread thread, Task encountering, Region region) {}

  /** A region ends. Its other members may report their ends later. */
  default void parallelEnd(OmptThread thread, Task encountering, Region region) {}

  /** A thread joins or leaves a team as member {@code index}, or its root task begins or ends. */
  default void implicitTask(
      OmptThread thread,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      int size,
      int index) {}

  /**
   * A task is submitted, or is about to run undeferred.
   *
   * @param function the application's own {@code Runnable}, {@code Callable} or {@code
   *     ForkJoinTask}, without the JDK's wrappers. Keeping it keeps it from being collected.
   */
  default void taskCreate(OmptThread thread, Task parent, Task task, Object function) {}

  /**
   * A thread switches from one task to another. With {@code SWITCH}, {@code next} starts on top of
   * {@code prior}. With any other status {@code prior} has ended, perhaps without ever running, and
   * the thread goes on with {@code next}.
   */
  default void taskSchedule(OmptThread thread, Task prior, TaskStatus status, Task next) {}

  /** A new {@code CompletableFuture} stage reads the futures {@code in} and writes {@code out}. */
  default void dependences(OmptThread thread, Task task, List<WaitId> in, WaitId out) {}

  /** The stage {@code sink} takes a result that {@code source} produced. */
  default void taskDependence(OmptThread thread, Task source, Task sink) {}

  /** A barrier, taskwait or taskgroup begins or ends. */
  default void syncRegion(
      OmptThread thread,
      SyncKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      WaitId waitId) {}

  /** The waiting inside a {@link #syncRegion} begins or ends. Tasks may run inside it. */
  default void syncRegionWait(
      OmptThread thread,
      SyncKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      WaitId waitId) {}

  /** A worksharing construct begins or ends. {@code count} is its number of sections, or 0. */
  default void work(
      OmptThread thread,
      WorkKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      long count) {}

  /** A thread starts one section, or one chunk of a loop. */
  default void dispatch(OmptThread thread, DispatchKind kind, @Nullable Region region, Task task) {}

  /** A region's primary thread begins or ends running the root task itself. */
  default void masked(OmptThread thread, Endpoint endpoint, @Nullable Region region, Task task) {}

  /** The current task asks for a cancellation, or {@code task} is discarded. */
  default void cancel(OmptThread thread, Task task, Set<CancelFlag> flags) {}

  /** A lock is seen for the first time. */
  default void lockInit(OmptThread thread, MutexKind kind, WaitId waitId) {}

  /** A lock has been collected. */
  default void lockDestroy(OmptThread thread, MutexKind kind, WaitId waitId) {}

  /** A thread asks for a mutex. If it gives up, no other event follows. */
  default void mutexAcquire(
      OmptThread thread, MutexKind kind, MutexImplementation implementation, WaitId waitId) {}

  /** A thread has got its first hold of a mutex. */
  default void mutexAcquired(OmptThread thread, MutexKind kind, WaitId waitId) {}

  /** A thread gives up its last hold of a mutex. */
  default void mutexReleased(OmptThread thread, MutexKind kind, WaitId waitId) {}

  /** A thread takes or gives up a further hold of a mutex that it has. */
  default void nestLock(OmptThread thread, Endpoint endpoint, WaitId waitId) {}

  /** Answers {@link Ompt#controlTool}: 0 for success, 1 for a command that is ignored. */
  default int controlTool(int command, int modifier, @Nullable Object argument) {
    return 1;
  }

  /** A pool is created, or first seen. */
  default void poolBegin(OmptThread thread, Pool pool) {}

  /** A pool has terminated or been collected, or the agent stops watching it. */
  default void poolEnd(OmptThread thread, Pool pool) {}

  /**
   * A thread enters or leaves a wait state or {@code IDLE}: the extension {@code wait}. These never
   * nest: a wait ends when a task starts inside it, and begins again afterwards. Unless tasks are
   * tracked, waits that never block may be left out.
   */
  default void waiting(OmptThread thread, Endpoint endpoint, ThreadState state, WaitId waitId) {}

  /**
   * A task has thrown. It fires in every mode that counts tasks.
   *
   * @param future what holds the failure until someone reads it; null if it went to the thread's
   *     handler of uncaught exceptions. Keep it weakly.
   */
  default void taskFailed(
      OmptThread thread, Task task, @Nullable Object future, Throwable failure) {}

  /**
   * A thread has read the outcome of {@code producer} with {@code join}, {@code get} or the like.
   * Unless tasks are tracked, it fires only for tasks that failed.
   */
  default void resultRead(OmptThread thread, Task producer) {}

  /** A party arrives at a barrier in {@code phase}, whether or not it goes on to wait. */
  default void barrierArrive(OmptThread thread, WaitId barrier, int phase, boolean deregisters) {}

  /** A thread adds parties to a {@code Phaser}. */
  default void barrierRegister(OmptThread thread, WaitId barrier, int parties) {}

  /**
   * The current task counts down a {@code CountedCompleter} or, if it is the {@code last} to come,
   * is about to run its {@code onCompletion}.
   */
  @Experimental
  default void completerCount(OmptThread thread, long completerId, boolean last) {}

  /**
   * A thread asks for a lock or monitor while it holds others, outermost first, in a combination
   * that it has not reported lately. This costs far less than following the mutex callbacks. A
   * {@code tryLock} asks for nothing, and a place that nests ever new objects is reported only 10
   * times a second by each thread, after its first 64.
   */
  @Experimental
  default void lockNesting(OmptThread thread, List<LockUse> held, LockUse wanted) {}

  /** A thread has taken units of a resource: permits, a connection, a pooled object. */
  @Experimental
  default void resourceTaken(OmptThread thread, WaitId resource, int units) {}

  /** A thread gives units of a resource back. Another may have taken them. */
  @Experimental
  default void resourceReturned(OmptThread thread, WaitId resource, int units) {}

  /** A thread is about to start another, whose data slots may be set here. */
  @Experimental
  default void threadStart(OmptThread thread, OmptThread started) {}

  /**
   * With {@code BEGIN} a thread counts a latch down, completes a {@code CompletableFuture} or ends.
   * With {@code END} a thread goes on because of that.
   */
  @Experimental
  default void handOff(OmptThread thread, Endpoint endpoint, WaitId object) {}

  /**
   * The current parallel stream has about so many elements, or {@code Long.MAX_VALUE} if unknown.
   */
  @Experimental
  default void streamSize(OmptThread thread, long elements) {}
}
