package jompt.internal.model.locks;

import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.sites.CallSite;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Callback;
import jompt.ompt.Endpoint;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** Reports each use of a mutex. Only a tool that asks for these callbacks makes hooks come here. */
public final class Mutexes {
  private static final long INIT_PATIENCE_NANOS = 200_000_000;

  private Mutexes() {}

  /** Reports an attempt, and returns the mutex's record; null if it is not to be reported. */
  public static @Nullable ObjectRecord acquire(
      ThreadRecord thread, Object mutex, MutexKind kind, MutexImplementation implementation) {
    thread.mutexSite =
        thread.takeCallSite(kind == MutexKind.ATOMIC ? CallSite.Kind.ATOMIC : CallSite.Kind.MUTEX);
    ObjectRecord record = reported(thread, mutex);
    Holds holds = Locking.of(thread).holds;
    if (record == null || (holds != null && holds.isFull())) {
      return null;
    }
    if (kind.value() <= MutexKind.TEST_NEST_LOCK.value()) {
      announce(thread, record, kind);
    }
    thread.inMutexEvent = true;
    thread.callbacks.mutexAcquire(thread, kind, implementation, record);
    thread.inMutexEvent = false;
    return record;
  }

  private static @Nullable ObjectRecord reported(ThreadRecord thread, Object mutex) {
    ObjectRecord record =
        thread.top.isRuntime() ? null : thread.model.objects.recordOf(thread, mutex);
    return record == null || record.internal ? null : record;
  }

  private static void announce(ThreadRecord thread, ObjectRecord record, MutexKind attempt) {
    MutexKind kind =
        attempt == MutexKind.LOCK || attempt == MutexKind.TEST_LOCK
            ? MutexKind.LOCK
            : MutexKind.NEST_LOCK;
    if (record.announceAs(kind)) {
      if (record.site == null) {
        record.site = thread.mutexSite;
      }
      try {
        thread.callbacks.lockInit(thread, kind, record);
      } finally {
        record.initReported = true;
      }
    } else if (!record.initReported && thread.callbacks.wants(Callback.LOCK_INIT)) {
      awaitInit(thread, record);
    }
  }

  /** Tools set up a lock's state in {@code lock_init}, so no other event may overtake it. */
  private static void awaitInit(ThreadRecord thread, ObjectRecord record) {
    long start = thread.clock.now();
    while (!record.initReported && thread.clock.now() - start < INIT_PATIENCE_NANOS) {
      Thread.onSpinWait();
    }
  }

  /** Reports that an attempt on a mutex with an owner has succeeded. */
  public static void acquired(ThreadRecord thread, ObjectRecord record, MutexKind kind) {
    Locking locking = Locking.of(thread);
    if (locking.holds == null) {
      locking.holds = new Holds();
    }
    if (locking.holds.add(record)) {
      acquiredUnowned(thread, record, kind);
    } else {
      thread.callbacks.nestLock(thread, Endpoint.BEGIN, record);
    }
  }

  /** Reports that an attempt has succeeded, on a mutex whose holds are not counted by thread. */
  public static void acquiredUnowned(ThreadRecord thread, ObjectRecord record, MutexKind kind) {
    thread.inMutexEvent = true;
    thread.callbacks.mutexAcquired(thread, kind, record);
    thread.inMutexEvent = false;
  }

  /** Reports that a hold is about to be given up, if it was reported to be taken. */
  public static void release(ThreadRecord thread, Object mutex, MutexKind kind) {
    thread.mutexSite = thread.takeCallSite(CallSite.Kind.MUTEX);
    Holds holds = Locking.of(thread).holds;
    int position = holds == null ? -1 : holds.find(mutex);
    if (holds != null && position >= 0) {
      release(thread, holds, position, kind);
    }
  }

  private static void release(ThreadRecord thread, Holds holds, int position, MutexKind kind) {
    ObjectRecord record = holds.at(position);
    if (holds.remove(position)) {
      released(thread, record, kind);
    } else {
      thread.callbacks.nestLock(thread, Endpoint.END, record);
    }
  }

  /** Reports the release of a lock that has no owner. */
  public static void releaseUnowned(ThreadRecord thread, Object mutex) {
    thread.mutexSite = thread.takeCallSite(CallSite.Kind.MUTEX);
    ObjectRecord record = reported(thread, mutex);
    if (record != null && record.announcedAs() != null) {
      released(thread, record, MutexKind.LOCK);
    }
  }

  static void released(ThreadRecord thread, ObjectRecord record, MutexKind kind) {
    thread.inMutexEvent = true;
    thread.callbacks.mutexReleased(thread, kind, record);
    thread.inMutexEvent = false;
  }

  /**
   * Reports that a thread gives up all its holds of a mutex to wait, and returns what they were.
   */
  static @Nullable Suspended suspend(ThreadRecord thread, Object mutex) {
    Holds holds = Locking.of(thread).holds;
    int position = holds == null ? -1 : holds.find(mutex);
    if (holds == null || position < 0) {
      return null;
    }
    ObjectRecord record = holds.at(position);
    MutexKind kind =
        record.announcedAs() == MutexKind.NEST_LOCK ? MutexKind.NEST_LOCK : MutexKind.CRITICAL;
    int count = holds.count(position);
    thread.mutexSite = thread.takeCallSite(CallSite.Kind.MUTEX);
    for (int i = 0; i < count; i++) {
      release(thread, holds, position, kind);
    }
    return new Suspended(record, kind, count, thread.mutexSite);
  }

  /** Reports that a thread has its holds back. */
  static void restore(ThreadRecord thread, Suspended suspended) {
    if (thread.model.stopped) {
      return;
    }
    thread.mutexSite = suspended.site;
    for (int i = 0; i < suspended.count; i++) {
      thread.inMutexEvent = true;
      thread.callbacks.mutexAcquire(
          thread, suspended.kind, MutexImplementation.EXCLUSIVE, suspended.mutex);
      acquired(thread, suspended.mutex, suspended.kind);
      thread.inMutexEvent = false;
    }
  }

  /** The holds that a waiting thread gets back. */
  record Suspended(ObjectRecord mutex, MutexKind kind, int count, @Nullable Site site) {}
}
