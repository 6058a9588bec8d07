package jompt.internal.rules.locks;

import java.util.concurrent.locks.StampedLock;
import jompt.internal.model.locks.LockWait;
import jompt.internal.model.locks.Mutexes;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
import org.jspecify.annotations.Nullable;

/** A {@code StampedLock}. It has no owner, and an optimistic read takes nothing. */
@Rule(name = "stamped_lock", target = "java.util.concurrent.locks.StampedLock")
public final class StampedLockRule {
  /** What the slow paths return to an interrupted thread. */
  private static final long INTERRUPTED = 1;

  private StampedLockRule() {}

  @After(method = "<init>", needs = Needs.COUNTS)
  public static void created(ThreadRecord thread, @This Object lock) {
    thread.model.objects.created(lock);
  }

  @Before(method = {"acquireWrite", "acquireRead"})
  public static @Nullable LockWait contends(ThreadRecord thread, @This StampedLock lock) {
    return LockWait.begin(thread, lock);
  }

  @After(of = "contends")
  public static void contended(ThreadRecord thread, @Entered LockWait wait, @Result long stamp) {
    wait.finish(stamp != 0 && stamp != INTERRUPTED);
  }

  @Before(
      method = {"writeLock", "writeLockInterruptibly"},
      needs = Needs.MUTEXES)
  public static @Nullable ObjectRecord writes(ThreadRecord thread, @This Object lock) {
    return Mutexes.acquire(thread, lock, MutexKind.LOCK, MutexImplementation.EXCLUSIVE);
  }

  @Before(
      method = {"readLock", "readLockInterruptibly"},
      needs = Needs.MUTEXES)
  public static @Nullable ObjectRecord reads(ThreadRecord thread, @This Object lock) {
    return Mutexes.acquire(thread, lock, MutexKind.LOCK, MutexImplementation.SHARED);
  }

  @After(of = {"writes", "reads"})
  public static void locked(ThreadRecord thread, @Entered ObjectRecord lock, @Result long stamp) {
    if (stamp != 0) {
      Mutexes.acquiredUnowned(thread, lock, MutexKind.LOCK);
    }
  }

  @Before(method = "tryWriteLock", needs = Needs.MUTEXES)
  public static @Nullable ObjectRecord triesToWrite(ThreadRecord thread, @This Object lock) {
    return Mutexes.acquire(thread, lock, MutexKind.TEST_LOCK, MutexImplementation.EXCLUSIVE);
  }

  @Before(method = "tryReadLock", needs = Needs.MUTEXES)
  public static @Nullable ObjectRecord triesToRead(ThreadRecord thread, @This Object lock) {
    return Mutexes.acquire(thread, lock, MutexKind.TEST_LOCK, MutexImplementation.SHARED);
  }

  /** Converting one kind of hold to the other neither takes nor gives up the lock. */
  @Before(method = "tryConvertToWriteLock", needs = Needs.MUTEXES)
  public static @Nullable ObjectRecord convertsToWrite(
      ThreadRecord thread, @This Object lock, @Arg(0) long stamp) {
    return StampedLock.isLockStamp(stamp) ? null : triesToWrite(thread, lock);
  }

  @Before(method = "tryConvertToReadLock", needs = Needs.MUTEXES)
  public static @Nullable ObjectRecord convertsToRead(
      ThreadRecord thread, @This Object lock, @Arg(0) long stamp) {
    return StampedLock.isLockStamp(stamp) ? null : triesToRead(thread, lock);
  }

  @After(of = {"triesToWrite", "triesToRead", "convertsToWrite", "convertsToRead"})
  public static void tried(ThreadRecord thread, @Entered ObjectRecord lock, @Result long stamp) {
    if (stamp != 0) {
      Mutexes.acquiredUnowned(thread, lock, MutexKind.TEST_LOCK);
    }
  }

  @After(
      method = {"unlockWrite", "unlockRead", "unstampedUnlockWrite", "unstampedUnlockRead"},
      needs = Needs.MUTEXES)
  public static void unlocked(
      ThreadRecord thread, @This Object lock, @Thrown @Nullable Throwable misuse) {
    if (misuse == null) {
      Mutexes.releaseUnowned(thread, lock);
    }
  }

  @After(
      method = {"tryUnlockWrite", "tryUnlockRead"},
      needs = Needs.MUTEXES)
  public static void triedToUnlock(
      ThreadRecord thread, @This Object lock, @Result boolean released) {
    if (released) {
      Mutexes.releaseUnowned(thread, lock);
    }
  }

  @After(method = "tryConvertToOptimisticRead", needs = Needs.MUTEXES)
  public static void convertedToOptimistic(
      ThreadRecord thread, @This Object lock, @Arg(0) long before, @Result long after) {
    triedToUnlock(thread, lock, after != 0 && StampedLock.isLockStamp(before));
  }
}
