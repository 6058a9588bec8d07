// deps: org.junit.jupiter:junit-jupiter-api:5.14.5
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import org.junit.jupiter.api.*;

/** Tests that hang, and ones that only look so. None of them knows of jompt. */
public class HungTests {
  static final ThreadLocal<String> PREPARED = new ThreadLocal<>();

  @BeforeEach
  void prepare() {
    PREPARED.set("here");
  }

  @Test
  @Timeout(4)
  void timesOut() throws Exception {
    starveAPool();
  }

  @Test
  @Timeout(value = 4, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void timesOutOnItsOwnThread() throws Exception {
    upgradeALock();
  }

  @Test
  void timesOutInAnAssertion() {
    assertTimeoutPreemptively(Duration.ofSeconds(4), HungTests::upgradeALock);
  }

  @Test
  void hangsWithNoTimeOut() throws Exception {
    upgradeALock();
  }

  @Test
  void waitsLongAndPasses() throws Exception {
    assertFalse(new CountDownLatch(1).await(4, TimeUnit.SECONDS));
    assertEquals("here", PREPARED.get());
  }

  @Test
  void failsPlainly() throws TimeoutException {
    throw new TimeoutException("my call timed out after 1 s");
  }

  /** The interrupt undoes this hang, so only a look from before it can name it. */
  static void starveAPool() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    try {
      pool.submit(() -> pool.submit(() -> 1).get()).get();
    } finally {
      pool.shutdownNow();
    }
  }

  static void upgradeALock() throws InterruptedException {
    ReadWriteLock lock = new ReentrantReadWriteLock();
    lock.readLock().lock();
    lock.writeLock().lockInterruptibly();
  }

  /** Run only by name. */
  public static class BeyondInterrupts {
    @Test
    void ignoresTheInterrupt() {
      ReadWriteLock lock = new ReentrantReadWriteLock();
      lock.readLock().lock();
      lock.writeLock().lock();
    }
  }

  /** Run only by name. */
  public static class Healthy {
    @RepeatedTest(2)
    void passes() {}
  }
}
