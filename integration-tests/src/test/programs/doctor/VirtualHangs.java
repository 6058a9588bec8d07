// java: 21
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Hangs of virtual threads, among as many harmless ones as the argument says. */
public class VirtualHangs {
  public static void main(String[] args) throws Exception {
    Lock first = new ReentrantLock();
    Lock second = new ReentrantLock();
    Phaser both = new Phaser(2);
    CountDownLatch never = new CountDownLatch(1);
    var tasks = Executors.newVirtualThreadPerTaskExecutor();
    for (int i = Integer.parseInt(args[0]); i > 0; i--) {
      tasks.submit(() -> { never.await(); return null; });
    }
    start("cycle-a", () -> { first.lock(); both.arriveAndAwaitAdvance(); second.lock(); });
    start("cycle-b", () -> { second.lock(); both.arriveAndAwaitAdvance(); first.lock(); });

    Lock config = new ReentrantLock();
    start("join-parent", () -> { config.lock(); join(start("join-child", config::lock)); });

    Lock batch = new ReentrantLock();
    start("close-caller", () -> {
      batch.lock();
      try (var parts = Executors.newVirtualThreadPerTaskExecutor()) {
        parts.execute(batch::lock);
      }
    });

    Object monitor = new Object();
    Lock lock = new ReentrantLock();
    Phaser crossed = new Phaser(2);
    start("monitor-holder", () -> { synchronized (monitor) { crossed.arriveAndAwaitAdvance(); lock.lock(); } });
    new Thread(() -> { lock.lock(); crossed.arriveAndAwaitAdvance(); synchronized (monitor) { lock.unlock(); } },
        "monitor-platform").start();

    Object left = new Object();
    Object right = new Object();
    Phaser inside = new Phaser(2);
    start("monitors-a", () -> { synchronized (left) { inside.arriveAndAwaitAdvance(); synchronized (right) { never.countDown(); } } });
    start("monitors-b", () -> { synchronized (right) { inside.arriveAndAwaitAdvance(); synchronized (left) { never.countDown(); } } });

    Thread.sleep(500);
    System.out.println("hung");
    System.in.read();
    System.exit(0);
  }

  static Thread start(String name, Runnable body) {
    return Thread.ofVirtual().name(name).start(body);
  }

  static void join(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
