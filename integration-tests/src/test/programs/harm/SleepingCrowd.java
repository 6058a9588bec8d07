// java: 21
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.ReentrantLock;
import jompt.ompt.Ompt;

/**
 * Parks virtual threads in equal numbers at a latch, at a future and in a sleep, and one with no
 * executor at the latch. After a line of input they all go on to one lock, and after another they
 * end: the sleepers by being cancelled, and those of the future by throwing.
 */
public class SleepingCrowd {
  static final CountDownLatch GATE = new CountDownLatch(1);
  static final ReentrantLock LOCK = new ReentrantLock();

  static void passLock() {
    LOCK.lock();
    LOCK.unlock();
  }

  static Void atGate() throws InterruptedException {
    GATE.await();
    passLock();
    return null;
  }

  public static void main(String[] args) throws Exception {
    CompletableFuture<Void> answer = new CompletableFuture<>();
    List<Future<?>> sleepers = new ArrayList<>();
    ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
    for (int i = 0; i < Integer.parseInt(args[0]); i++) {
      executor.submit(SleepingCrowd::atGate);
      executor.submit(() -> {
        answer.join();
        passLock();
        throw new IllegalStateException("as planned");
      });
      sleepers.add(executor.submit(() -> {
        Thread.sleep(3_600_000);
        return null;
      }));
    }
    Thread loner = Thread.ofVirtual().name("loner").start(new FutureTask<>(SleepingCrowd::atGate));
    while (loner.getState() != Thread.State.WAITING) {
      Thread.yield();
    }
    System.out.println("lonerWaits=" + Ompt.get().isWaitingOn(loner, GATE));
    System.in.read();

    LOCK.lock();
    GATE.countDown();
    answer.complete(null);
    sleepers.forEach(each -> each.cancel(true));
    System.in.read();
    LOCK.unlock();
    executor.close();
    System.out.println("closed");
    System.in.read();
  }
}
