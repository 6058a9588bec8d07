package jompt.internal.model.base;

import jompt.internal.model.pools.PoolReader;
import jompt.ompt.ExceptionCopy;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/** What the model needs to know about the JDK's objects. No method runs the application's code. */
public interface Platform {
  long idOf(Thread thread);

  boolean isVirtual(Thread thread);

  boolean hasTerminated(Thread thread);

  /** Returns the platform thread that runs the caller. */
  Thread currentCarrier();

  /** Returns whether a thread serves the JVM itself, as the reference handler and carriers do. */
  boolean isJvmService(Thread thread);

  /** Returns the pool of a thread that knows it, as a fork/join worker does. */
  @Nullable Object poolOf(Thread thread);

  /** Returns how the JVM says that a thread is blocked, or null if it is not. */
  @Nullable ThreadState blockedState(Thread thread);

  /** Returns the object that stands for another in the model, such as a lock's synchronizer. */
  Object identityOf(Object object);

  /** Returns the wait id of an object that has room for its own, or null. */
  @Nullable WaitId embeddedWaitId(Object object);

  boolean isCommonPool(Object executor);

  /** Returns the name of a pool that the JDK makes for all to share, or null for any other. */
  @Nullable String nameOfSharedPool(Object executor);

  /** Returns whether an executor serves the JVM itself, as the virtual threads' scheduler does. */
  boolean isJvmPool(Object executor);

  /** Returns how to read one of the JDK's pools, or {@link PoolReader#NONE}. */
  PoolReader readerOf(Object executor);

  /** Returns what may be kept of an exception. */
  ExceptionCopy copyOf(Throwable exception);

  /** Returns whether a frame is where a pool calls a task. */
  boolean isTaskBoundary(String className, String methodName);

  /** Lets the copies of exceptions go of the application's classes. Never call it in a hook. */
  default void decodeCopies() {}
}
