package jompt.internal.rules.locks;

import jompt.internal.model.locks.LockWait;
import jompt.internal.model.locks.Mutexes;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
import org.jspecify.annotations.Nullable;

/**
 * A {@code ReentrantLock}. Its synchronizer stands for it, since that is all that slow paths have.
 */
@Rule(name = "reentrant_lock", target = "java.util.concurrent.locks.ReentrantLock")
public final class ReentrantLockRule {
  private ReentrantLockRule() {}

  @After(method = "<init>", needs = Needs.COUNTS)
  public static void created(ThreadRecord thread, @Field("sync") Object lock) {
    thread.model.objects.created(lock);
  }

  @Before(in = Synchronizers.INT, method = Synchronizers.SLOW_PATH)
  public static @Nullable LockWait contends(ThreadRecord thread, @This Object lock) {
    return JdkLocks.REENTRANT.isInstance(lock) ? LockWait.begin(thread, lock) : null;
  }

  @After(of = "contends")
  public static void contended(ThreadRecord thread, @Entered LockWait wait, @Result int acquired) {
    wait.finish(acquired > 0);
  }

  @Before(
      method = {"lock", "lockInterruptibly"},
      needs = Needs.MUTEXES)
  public static @Nullable ObjectRecord locks(ThreadRecord thread, @Field("sync") Object lock) {
    return Mutexes.acquire(thread, lock, MutexKind.NEST_LOCK, MutexImplementation.EXCLUSIVE);
  }

  @After(of = "locks")
  public static void locked(
      ThreadRecord thread, @Entered ObjectRecord lock, @Thrown @Nullable Throwable interruption) {
    if (interruption == null) {
      Mutexes.acquired(thread, lock, MutexKind.NEST_LOCK);
    }
  }

  @Before(method = "tryLock", needs = Needs.MUTEXES)
  public static @Nullable ObjectRecord tries(ThreadRecord thread, @Field("sync") Object lock) {
    return Mutexes.acquire(thread, lock, MutexKind.TEST_NEST_LOCK, MutexImplementation.EXCLUSIVE);
  }

  @After(of = "tries")
  public static void tried(
      ThreadRecord thread, @Entered ObjectRecord lock, @Result boolean acquired) {
    if (acquired) {
      Mutexes.acquired(thread, lock, MutexKind.TEST_NEST_LOCK);
    }
  }

  @Before(method = "unlock", needs = Needs.MUTEXES)
  public static void unlocks(ThreadRecord thread, @Field("sync") Object lock) {
    Mutexes.release(thread, lock, MutexKind.NEST_LOCK);
  }
}
