package shop;

import java.util.concurrent.locks.ReentrantLock;

/** The first fault. A profiler shows threads waiting in {@link #takeOne}, which is innocent. */
final class Inventory {
  private final ReentrantLock lock = new ReentrantLock();
  private long stock;

  long takeOne() {
    lock.lock();
    try {
      return --stock;
    } finally {
      lock.unlock();
    }
  }

  void recount() throws InterruptedException {
    lock.lock();
    try {
      stock = askTheWarehouse();
    } finally {
      lock.unlock();
    }
  }

  private static long askTheWarehouse() throws InterruptedException {
    Thread.sleep(100);
    return 1_000;
  }
}
