import java.util.concurrent.FutureTask;
import java.util.concurrent.*;
import java.util.concurrent.locks.ReentrantLock;

/** Four clerks do 200 bookings. With "slow", each booking's wait is under their one lock. */
public class Ledger {
  static final ReentrantLock BOOKS = new ReentrantLock(true);

  static void auditUnderTheLock() throws InterruptedException {
    BOOKS.lock();
    try {
      Thread.sleep(10);
    } finally {
      BOOKS.unlock();
    }
  }

  static Void book(boolean slow) throws InterruptedException {
    for (int i = 0; i < 50; i++) {
      if (slow) {
        auditUnderTheLock();
      } else {
        Thread.sleep(10);
      }
    }
    return null;
  }

  public static void main(String[] args) {
    for (int clerk = 0; clerk < 4; clerk++) {
      new Thread(new FutureTask<>(() -> book(args[0].equals("slow")))).start();
    }
  }
}
