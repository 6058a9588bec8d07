import java.io.IOException;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Readers wait for a lock that is held first in dayShift, and then in nightShift. The program prints
 * the instant between the two, and "ready". After a line of input the lock's owner ends without
 * releasing it.
 */
public class Shifts {
  static final ReentrantLock DESK = new ReentrantLock(true);

  static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException stopped) {
      throw new IllegalStateException(stopped);
    }
  }

  static void ask() {
    while (true) {
      DESK.lock();
      DESK.unlock();
      pause(5);
    }
  }

  static void dayShift() {
    DESK.lock();
    pause(100);
    DESK.unlock();
  }

  static void nightShift() {
    DESK.lock();
    pause(100);
    DESK.unlock();
  }

  public static void main(String[] args) throws IOException {
    for (int i = 0; i < 3; i++) new Thread(Shifts::ask, "org.acme.Reader-" + i).start();
    for (int i = 0; i < 20; i++) {
      dayShift();
      pause(10);
    }
    System.out.println("change=" + System.currentTimeMillis());
    for (int i = 0; i < 30; i++) {
      nightShift();
      pause(10);
    }
    System.out.println("ready");
    System.in.read();
    new Thread(DESK::lock, "careless").start();
  }
}
