import java.util.concurrent.Phaser;
import java.util.concurrent.locks.ReentrantLock;

/** Waits at a phaser and a lock under a security manager, which it installs if there is none. */
public class Guarded {
  @SuppressWarnings("removal")
  public static void main(String[] args) throws Exception {
    if (System.getSecurityManager() == null) {
      System.setSecurityManager(new SecurityManager());
    }
    Phaser phaser = new Phaser(2);
    ReentrantLock lock = new ReentrantLock();
    lock.lock();
    Thread other = new Thread(() -> { lock.lock(); phaser.arriveAndAwaitAdvance(); });
    other.start();
    while (!lock.hasQueuedThreads()) {
      Thread.sleep(10);
    }
    Thread.sleep(50);
    lock.unlock();
    phaser.arriveAndAwaitAdvance();
    other.join();
    System.out.println("done");
    System.in.read();
  }
}
