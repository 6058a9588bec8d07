import java.time.Duration;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import jompt.ompt.Ompt;
import jompt.ompt.waits.*;

/** Inspects many threads at one latch, which count the calls of their overridable methods. */
public class ManyWaiters {
  static final CountDownLatch GATE = new CountDownLatch(1);
  static final AtomicInteger OVERRIDDEN = new AtomicInteger();

  static class Waiter extends Thread {
    @Override public void run() { waitAtGate(); }
    @Override public State getState() { OVERRIDDEN.incrementAndGet(); return super.getState(); }
    @Override public long getId() { OVERRIDDEN.incrementAndGet(); return super.getId(); }
    @Override public StackTraceElement[] getStackTrace() { OVERRIDDEN.incrementAndGet(); return super.getStackTrace(); }

    boolean waits() { return super.getState() == State.WAITING; }
  }

  static void waitAtGate() {
    try {
      GATE.await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 300; i++) {
      Waiter waiter = new Waiter();
      waiter.start();
      while (!waiter.waits()) Thread.yield();
    }
    OVERRIDDEN.set(0);
    List<ThreadView> waiters = Ompt.get().waits().inspect(Duration.ZERO).threads().stream()
        .filter(thread -> thread.waiting().kind() == WaitKind.LATCH).toList();
    System.out.println("waiters=" + waiters.size() + " stacks=" + waiters.stream().filter(thread -> !thread.stack().isEmpty()).count()
        + " overridden=" + OVERRIDDEN + " looked");
    System.in.read();
    GATE.countDown();
  }
}
