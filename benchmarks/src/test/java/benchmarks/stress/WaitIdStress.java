package benchmarks.stress;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import jompt.ompt.Ompt;
import jompt.ompt.StateInfo;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * One thread goes through five kinds of wait, each on a new object, while another reads its state.
 * The two keep in step, so that the reads fall among the waits and any older wait id is stale.
 */
@JCStressTest
@Description("A wait state never comes with a missing or stale wait id")
@Outcome(id = "saw no wait", expect = ACCEPTABLE, desc = "The reads missed the waits.")
@Outcome(id = "saw waits", expect = ACCEPTABLE, desc = "Each had its own object's wait id.")
@Outcome(expect = FORBIDDEN, desc = "A wait state had a missing or stale wait id.")
@State
public class WaitIdStress {
  private static final Ompt OMPT = Ompt.get();
  private static final int ROUNDS = 100;

  private final CountDownLatch latch = new CountDownLatch(1);
  private final Semaphore semaphore = new Semaphore(0);
  private final ReentrantLock readersLock = new ReentrantLock();
  private final ReentrantLock waitersLock = new ReentrantLock();
  private final Condition condition = waitersLock.newCondition();
  private final Object blocker = new Object();
  private volatile Thread waiter;
  private volatile boolean reading;
  private volatile boolean waitsOver;

  @Actor
  public void waiter() {
    waiter = Thread.currentThread();
    while (!reading) {
      Thread.onSpinWait();
    }
    try {
      for (int round = 0; round < ROUNDS; round++) {
        waitInEachWay();
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    } finally {
      waitsOver = true;
    }
  }

  @SuppressWarnings({"WaitNotInLoop", "LockNotBeforeTry"})
  private void waitInEachWay() throws InterruptedException {
    boolean unused =
        latch.await(1, NANOSECONDS)
            || semaphore.tryAcquire(1, NANOSECONDS)
            || readersLock.tryLock(1, NANOSECONDS);
    waitersLock.lock();
    condition.awaitNanos(1);
    waitersLock.unlock();
    LockSupport.unpark(waiter);
    LockSupport.park(blocker);
  }

  @Actor
  @SuppressWarnings("LockNotBeforeTry")
  public void reader(L_Result result) {
    while (waiter == null) {
      Thread.onSpinWait();
    }
    readersLock.lock();
    reading = true;
    String outcome = "saw no wait";
    // A read counts only if the waiter has not gone on to jcstress's own waits by then.
    for (StateInfo seen = OMPT.getState(waiter); !waitsOver; seen = OMPT.getState(waiter)) {
      if (seen.state().isWait()) {
        if (!hasItsOwnWaitId(seen)) {
          result.r1 = seen.state() + (seen.waitId() == null ? " with none" : " with another");
          return;
        }
        outcome = "saw waits";
      }
    }
    result.r1 = outcome;
  }

  private boolean hasItsOwnWaitId(StateInfo seen) {
    Object awaited =
        switch (seen.state()) {
          case WAIT_LATCH -> latch;
          case WAIT_SEMAPHORE -> semaphore;
          case WAIT_LOCK -> readersLock;
          case WAIT_CONDITION -> condition;
          default -> blocker;
        };
    return seen.waitId() != null && seen.waitId().value() == OMPT.waitIdOf(awaited).value();
  }
}
