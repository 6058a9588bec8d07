package conformance.mapping;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static jompt.ompt.ThreadState.WAIT_CONDITION;
import static jompt.ompt.ThreadState.WAIT_LOCK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import org.junit.jupiter.api.Test;

/** The locks of {@code java.util.concurrent.locks}. */
@SuppressWarnings({"LockNotBeforeTry", "WaitNotInLoop"})
class LockRows extends Stage {
  private static final String REENTRY =
      """
      mutex_acquire nest_lock lock%s
      mutex_acquired nest_lock lock
      mutex_acquire nest_lock lock%<s
      nest_lock+ lock
      nest_lock- lock
      mutex_released lock
      """;

  @Test
  void reentrantLock() {
    assertThat(reenter(named("lock", new ReentrantLock()))).isEqualTo(REENTRY.formatted(""));
  }

  @Test
  void writeLock() {
    Lock lock = named("lock", new ReentrantReadWriteLock()).writeLock();
    assertThat(reenter(lock)).isEqualTo(REENTRY.formatted(""));
  }

  @Test
  void readLock() {
    Lock lock = named("lock", new ReentrantReadWriteLock()).readLock();
    assertThat(reenter(lock)).isEqualTo(REENTRY.formatted(" shared"));
  }

  private String reenter(Lock lock) {
    return transcriptOf(
        run(
            () -> {
              lock.lock();
              lock.lockInterruptibly();
              lock.unlock();
              lock.unlock();
            }),
        "wait");
  }

  @Test
  void aReadHoldUnderAWriteHoldIsAReentry() {
    ReentrantReadWriteLock lock = named("lock", new ReentrantReadWriteLock());

    Thread downgrader =
        run(
            () -> {
              lock.writeLock().lock();
              lock.readLock().lock();
              lock.writeLock().unlock();
              lock.readLock().unlock();
            });

    assertThat(transcriptOf(downgrader))
        .isEqualTo(
            """
            mutex_acquire nest_lock lock
            mutex_acquired nest_lock lock
            mutex_acquire nest_lock lock shared
            nest_lock+ lock
            nest_lock- lock
            mutex_released lock
            """);
  }

  @Test
  void eachEventHasTheSiteOfItsCall() {
    Lock lock = new ReentrantLock();

    String lockSite = siteBelow(2);
    String unlockSite = siteBelow(2);
    lock.lock();
    lock.unlock();

    long id = ompt.waitIdOf(lock).value();
    assertThat(siteOf("mutex_acquire", id)).isEqualTo(lockSite);
    assertThat(siteOf("mutex_acquired", id)).isEqualTo(lockSite);
    assertThat(siteOf("mutex_released", id)).isEqualTo(unlockSite);
  }

  private String siteOf(String name, long waitId) {
    return events(name).stream()
        .filter(event -> event.number("wait_id") == waitId)
        .findFirst()
        .orElseThrow()
        .text("site");
  }

  @Test
  void aLockIsInitializedOnceAndDestroyedWhenCollected() {
    long id = useALockTwice();

    assertThat(events("lock_init")).filteredOn(init -> init.number("wait_id") == id).hasSize(1);
    await(
        "lock_destroy",
        () -> {
          System.gc();
          return events("lock_destroy").stream().anyMatch(end -> end.number("wait_id") == id);
        });
  }

  private long useALockTwice() {
    Lock lock = new ReentrantLock();
    for (int i = 0; i < 2; i++) {
      lock.lock();
      lock.unlock();
    }
    return ompt.waitIdOf(lock).value();
  }

  @Test
  void aContendedLockIsAWait() {
    Lock lock = named("lock", new ReentrantLock());
    assertContention(lock, lock, "nest_lock", "");
  }

  @Test
  void aReaderWaitsForAWriter() {
    ReentrantReadWriteLock lock = named("lock", new ReentrantReadWriteLock());
    assertContention(lock.writeLock(), lock.readLock(), "nest_lock", " shared");
  }

  @Test
  void aWriterWaitsForAReader() {
    ReentrantReadWriteLock lock = named("lock", new ReentrantReadWriteLock());
    assertContention(lock.readLock(), lock.writeLock(), "nest_lock", "");
  }

  @Test
  void aStampedReaderWaitsForAWriter() {
    StampedLock lock = named("lock", new StampedLock());
    assertContention(lock.asWriteLock(), lock.asReadLock(), "lock", " shared");
  }

  @Test
  void aStampedWriterWaitsForAReader() {
    StampedLock lock = named("lock", new StampedLock());
    assertContention(lock.asReadLock(), lock.asWriteLock(), "lock", "");
  }

  private void assertContention(Lock held, Lock wanted, String kind, String implementation) {
    held.lock();
    Thread waiter =
        start(
            () -> {
              wanted.lock();
              probe();
              wanted.unlock();
            });
    observe(waiter, WAIT_LOCK);
    held.unlock();

    assertThat(transcriptOf(waiter, "wait"))
        .isEqualTo(
            """
            mutex_acquire %1$s lock%2$s
            wait+ wait_lock lock
            * wait_lock lock | root -E
            wait- wait_lock lock
            mutex_acquired %1$s lock
            * work_serial | root --
            mutex_released lock
            """
                .formatted(kind, implementation));
  }

  @Test
  void noAcquiredFollowsAnAttemptThatFailsTimesOutOrIsInterrupted() {
    Lock lock = named("lock", new ReentrantLock());
    Gate released = new Gate();
    lock.lock();

    Thread trier =
        start(
            () -> {
              lock.tryLock();
              lock.tryLock(1, MILLISECONDS);
              Thread.currentThread().interrupt();
              expect(InterruptedException.class, lock::lockInterruptibly);
              released.pass();
              lock.tryLock();
              lock.unlock();
            });
    released.awaitReached();
    lock.unlock();
    released.open();

    assertThat(transcriptOf(trier))
        .isEqualTo(
            """
            mutex_acquire test_nest_lock lock
            mutex_acquire test_nest_lock lock
            mutex_acquire nest_lock lock
            mutex_acquire test_nest_lock lock
            mutex_acquired test_nest_lock lock
            mutex_released lock
            """);
  }

  @Test
  void anUnlockThatThrowsIsNoRelease() {
    Lock lock = named("lock", new ReentrantLock());

    Thread thread = run(() -> expect(IllegalMonitorStateException.class, lock::unlock));

    assertThat(transcriptOf(thread)).isEmpty();
  }

  @Test
  void awaitGivesUpEveryHoldAndFromTheSignalOnWaitsForTheLock() {
    Lock lock = named("lock", new ReentrantLock());
    Condition condition = named("condition", lock.newCondition());
    Thread waiter =
        start(
            () -> {
              lock.lock();
              lock.lock();
              condition.awaitUninterruptibly();
              probe();
              lock.unlock();
              lock.unlock();
            });

    observe(waiter, WAIT_CONDITION);
    lock.lock();
    condition.signal();
    observe(waiter, WAIT_LOCK);
    lock.unlock();

    assertThat(transcriptOf(waiter))
        .contains(
            """
            nest_lock+ lock
            nest_lock- lock
            mutex_released lock
            * wait_condition condition | root -E
            * wait_lock lock | root -E
            mutex_acquire nest_lock lock
            mutex_acquired nest_lock lock
            mutex_acquire nest_lock lock
            nest_lock+ lock
            * work_serial | root --
            """);
  }

  @Test
  void aStampedLockBalancesAcrossThreads() {
    StampedLock lock = named("lock", new StampedLock());

    Thread taker = run(lock::tryWriteLock);
    Thread reader = run(lock::tryOptimisticRead);
    Thread releaser = run(lock::tryUnlockWrite);

    assertThat(transcriptOf(taker))
        .isEqualTo("mutex_acquire test_lock lock\nmutex_acquired test_lock lock\n");
    assertThat(transcriptOf(reader)).isEmpty();
    assertThat(transcriptOf(releaser)).isEqualTo("mutex_released lock\n");
  }

  @Test
  void aStampedLocksConversionsBalance() {
    StampedLock lock = named("lock", new StampedLock());

    Thread thread =
        run(
            () -> {
              long written = lock.tryConvertToWriteLock(lock.tryOptimisticRead());
              lock.tryConvertToOptimisticRead(lock.tryConvertToReadLock(written));
              lock.unlock(lock.tryConvertToWriteLock(lock.readLock()));
            });

    assertThat(transcriptOf(thread).lines().filter(line -> !line.startsWith("mutex_acquire ")))
        .map(line -> line.startsWith("mutex_acquired") ? "+" : "-")
        .satisfies(signs -> assertThat(String.join("", signs)).matches("(\\+-){2,}"));
  }
}
