import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A pool, a hot lock and a barrier with a straggler, until its input ends. */
public class BusyShop {
  static final Lock STOCK = new ReentrantLock();

  public static void main(String[] args) throws Exception {
    ExecutorService orders = Executors.newFixedThreadPool(3);
    for (int i = 0; i < 5; i++) {
      orders.execute(() -> order(orders));
    }
    CyclicBarrier round = new CyclicBarrier(2);
    new Thread(() -> pack(round, 5), "a-quick-packer").start();
    new Thread(() -> pack(round, 100), "slow-packer").start();
    System.out.println("open");
    System.in.read();
    System.exit(0);
  }

  static void order(ExecutorService orders) {
    reserve();
    orders.execute(() -> order(orders));
  }

  static void reserve() {
    STOCK.lock();
    try {
      pause(20);
    } finally {
      STOCK.unlock();
    }
  }

  static void pack(CyclicBarrier round, long millis) {
    while (true) {
      pause(millis);
      try {
        round.await();
      } catch (Exception e) {
        return;
      }
    }
  }

  static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
