package jompt.internal.inspection;

import jompt.internal.inspection.ThreadReading.Activity;
import jompt.internal.weaving.library.LibraryFrames;
import org.jspecify.annotations.Nullable;

/** The ways in which a thread waits by design. */
enum Idleness {
  /** Until one of the application's threads gives it work. */
  UNTIL_GIVEN_WORK,
  /** Until a collection leaves it something to clean up. */
  UNTIL_COLLECTION,
  /** Until a timer or the network gives it work. */
  UNTIL_EVENT,
  /** Until a client connects. */
  UNTIL_CONNECTION;

  /** Returns whether a stack is that of a thread which waits for a client, with or without TLS. */
  static boolean accepts(CallStack stack) {
    return stack.isCalling("java.net.ServerSocket", "implAccept")
        || stack.isCalling("sun.nio.ch.ServerSocketChannelImpl", "accept")
        || stack.isCalling("sun.nio.ch.ServerSocketChannelImpl", "blockingAccept");
  }

  /**
   * Returns null if a thread is not idle. It takes the stack of a peer where the thread's own is
   * not read.
   */
  static @Nullable Idleness of(
      ThreadReading reading,
      CallStack stack,
      @Nullable PoolState pool,
      @Nullable LibraryFrames libraries) {
    if (accepts(stack)) {
      return UNTIL_CONNECTION;
    }
    boolean runs = !reading.isWaiting() && !reading.isInNative;
    if (runs || LockWaits.isLock(reading.blocker) || reading.activity == Activity.BLOCKED) {
      return null;
    }
    if (stack.isCalling("sun.nio.ch.SelectorImpl", "lockAndDoSelect")
        || stack.isCalling("sun.nio.ch.EPollPort$EventHandlerTask", "")
        || stack.isCalling("sun.nio.fs.LinuxWatchService$Poller", "run")
        || stack.isCalling("sun.nio.fs.AbstractWatchService", "")) {
      return UNTIL_EVENT;
    }
    if (stack.isCalling("java.lang.ref.ReferenceQueue", "remove")) {
      return UNTIL_COLLECTION;
    }
    if (JvmThreads.isPoolsTimer(reading.thread)
        || stack.isCalling("java.util.TimerThread", "mainLoop")) {
      return reading.isTimed || !reading.isWaiting() ? UNTIL_EVENT : UNTIL_GIVEN_WORK;
    }
    boolean fetches =
        (pool != null && pool.isIdle(reading.thread))
            || stack.isCalling("java.util.concurrent.ThreadPoolExecutor", "getTask")
            || (libraries != null && libraries.isIdle(stack.frames));
    if (!fetches) {
      return null;
    }
    return pool == null || !reading.isWaiting() || pool.hasDelayedTasks() || pool.queued() > 0
        ? UNTIL_EVENT
        : UNTIL_GIVEN_WORK;
  }
}
