package jompt.internal.rules.locks;

import java.util.concurrent.locks.ReentrantReadWriteLock;
import jompt.internal.model.locks.Nestings;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import org.jspecify.annotations.Nullable;

/** Which {@code ReentrantReadWriteLock}s a thread holds, for the check of their order. */
@Rule(name = "read_write_lock")
public final class ReadWriteNestingRule {
  private ReadWriteNestingRule() {}

  @Before(
      in = {ReadWriteLockRule.READ, ReadWriteLockRule.WRITE},
      method = {"lock", "lockInterruptibly"},
      needs = Needs.NESTINGS)
  public static void locks(ThreadRecord thread, @This Object side, @Field("sync") Object lock) {
    Nestings.request(thread, lock, side instanceof ReentrantReadWriteLock.ReadLock);
  }

  @After(
      in = {ReadWriteLockRule.READ, ReadWriteLockRule.WRITE},
      method = {"lock", "lockInterruptibly"},
      needs = Needs.NESTINGS)
  public static void locked(@Field("sync") Object lock, @Thrown @Nullable Throwable failure) {
    ReentrantNestingRule.locked(lock, failure);
  }

  @After(
      in = {ReadWriteLockRule.READ, ReadWriteLockRule.WRITE},
      method = "tryLock",
      needs = Needs.NESTINGS)
  public static void tried(
      ThreadRecord thread,
      @This Object side,
      @Field("sync") Object lock,
      @Result boolean acquired) {
    if (acquired) {
      Nestings.gotWithoutRisk(thread, lock, side instanceof ReentrantReadWriteLock.ReadLock);
    }
  }

  @Before(
      in = {ReadWriteLockRule.READ, ReadWriteLockRule.WRITE},
      method = "unlock",
      needs = Needs.NESTINGS)
  public static void unlocks(ThreadRecord thread, @Field("sync") Object lock) {
    Nestings.release(thread, lock);
  }
}
