package jompt.internal.nativetools;

import org.jspecify.annotations.Nullable;

/**
 * The functions of {@code jni_bridge.c}. An event is about the calling operating-system thread.
 * Tasks and regions are named by handles, which are safe to use after their end.
 */
final class Bridge {
  static final long NO_HANDLE = 0;
  static final long NO_SITE = 0;

  // The numbers of enum scope_kind in record.h.
  static final int MEMBER = 2;
  static final int REGION = 3;
  static final int SYNC = 4;
  static final int SYNC_WAIT = 5;
  static final int WORK = 6;
  static final int MASKED = 7;

  private Bridge() {}

  static native long siteSpace();

  static native int siteSpaceSize();

  /**
   * Loads a tool, calls its {@code ompt_start_tool} and returns its number.
   *
   * @param path the library's name, ending in a zero byte
   * @throws UnsatisfiedLinkError with the reason, if there is no tool
   */
  static native int start(byte[] path);

  static native void setAnswer(int tool, int callback, int answer);

  static native boolean initialize(int tool);

  static native boolean isRegistered(int tool, int callback);

  static native boolean isFinished(int tool);

  static native void finish(int tool);

  static native long dropped(int tool);

  static native int unendedThreads(int tool);

  static native void threadBegin(int tool, int type, int poolSize, int index);

  static native void threadEnd(int tool);

  static native long regionBegin(int tool, int size, int flags, long site);

  static native void memberBegin(int tool, long region, int size, int index);

  static native void constructBegin(int tool, int scope, int kind, long count, long site);

  static native void scopeEnd(int tool, int scope);

  static native void dispatch(int tool, int kind, long site);

  static native void waitBegin(int tool, int state, long waitId);

  static native void waitEnd(int tool);

  static native long taskCreate(int tool, int flags, boolean hasDependences, long site);

  static native void taskRun(int tool, long task);

  static native void taskComplete(int tool, long task, int status);

  static native void taskDiscard(int tool, long task);

  static native long taskData(long task);

  static native void cancel(int tool, long task, int flags, long site);

  /** The task writes the last of the {@code futures} and reads the others. */
  static native void dependences(int tool, long task, long[] futures);

  static native void taskDependence(int tool, long source, long sink);

  static native void lockInit(int tool, int kind, long waitId, long site);

  static native void lockDestroy(int tool, int kind, long waitId);

  static native void mutexAcquire(int tool, int kind, int implementation, long waitId, long site);

  static native void mutexAcquired(int tool, int kind, long waitId, long site);

  static native void mutexReleased(int tool, int kind, long waitId, long site);

  static native void nestLock(int tool, int endpoint, long waitId, long site);

  /** The tool's argument is {@code text} if there is one, and else {@code number}. */
  static native int controlTool(
      int tool, int command, int modifier, long number, @Nullable String text);

  static native void pool(int tool, int callback, long id, String name);

  static native void taskFailed(int tool, long task, String exceptionClass);

  static native void resultRead(int tool, long data);

  static native void barrierArrive(int tool, long barrier, int phase, boolean deregisters);

  static native void barrierRegister(int tool, long barrier, int parties);

  static native void completerCount(int tool, long completer, boolean last);

  static native void resourceTaken(int tool, long resource, int units);

  static native void resourceReturned(int tool, long resource, int units);
}
