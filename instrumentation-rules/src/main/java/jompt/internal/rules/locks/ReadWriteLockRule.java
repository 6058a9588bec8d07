package jompt.internal.rules.locks;

import java.util.concurrent.locks.ReentrantReadWriteLock;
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

/** A {@code ReentrantReadWriteLock}. Both sides are one mutex, held in two ways. */
@Rule(name = "read_write_lock", target = ReadWriteLockRule.LOCK)
public final class ReadWriteLockRule {
  static final String LOCK = "java.util.concurrent.locks.ReentrantReadWriteLock";

  static final String READ = LOCK + "$ReadLock";
  static final String WRITE = LOCK + "$WriteLock";

  private ReadWriteLockRule() {}

  @After(method = "<init>/1", needs = Needs.COUNTS)
  public static void created(ThreadRecord thread, @Field("sync") Object lock) {
    thread.model.objects.created(lock);
  }

  @Before(in = Synchronizers.INT, method = Synchronizers.SLOW_PATH, until = 24)
  @Before(in = Synchronizers.LONG, method = Synchronizers.SLOW_PATH, since = 25)
  public static @Nullable LockWait contends(ThreadRecord thread, @This Object lock) {
    return JdkLocks.READ_WRITE.isInstance(lock) ? LockWait.begin(thread, lock) : null;
  }

  @After(of = "contends")
  public static void contended(ThreadRecord thread, @Entered LockWait wait, @Result int acquired) {
    wait.finish(acquired > 0);
  }

  @Before(
      in = {READ, WRITE},
      method = {"lock", "lockInterruptibly"},
      needs = Needs.MUTEXES)
  public static @Nullable ObjectRecord locks(
      ThreadRecord thread, @This Object side, @Field("sync") Object lock) {
    return Mutexes.acquire(thread, lock, MutexKind.NEST_LOCK, implementationOf(side));
  }

  @After(of = "locks")
  public static void locked(
      ThreadRecord thread, @Entered ObjectRecord lock, @Thrown @Nullable Throwable interruption) {
    ReentrantLockRule.locked(thread, lock, interruption);
  }

  @Before(
      in = {READ, WRITE},
      method = "tryLock",
      needs = Needs.MUTEXES)
  public static @Nullable ObjectRecord tries(
      ThreadRecord thread, @This Object side, @Field("sync") Object lock) {
    return Mutexes.acquire(thread, lock, MutexKind.TEST_NEST_LOCK, implementationOf(side));
  }

  @After(of = "tries")
  public static void tried(
      ThreadRecord thread, @Entered ObjectRecord lock, @Result boolean acquired) {
    ReentrantLockRule.tried(thread, lock, acquired);
  }

  @Before(
      in = {READ, WRITE},
      method = "unlock",
      needs = Needs.MUTEXES)
  public static void unlocks(ThreadRecord thread, @Field("sync") Object lock) {
    Mutexes.release(thread, lock, MutexKind.NEST_LOCK);
  }

  private static MutexImplementation implementationOf(Object side) {
    return side instanceof ReentrantReadWriteLock.ReadLock
        ? MutexImplementation.SHARED
        : MutexImplementation.EXCLUSIVE;
  }
}
