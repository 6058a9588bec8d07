import java.util.concurrent.Phaser;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A deadlock that a line of input breaks with an interrupt. The next line ends the program. */
public class Interruptible {
  public static void main(String[] args) throws Exception {
    Lock orders = new ReentrantLock();
    Lock payments = new ReentrantLock();
    Phaser both = new Phaser(2);
    Thread checkout = new Thread(() -> cross(orders, both, payments), "checkout");
    checkout.start();
    new Thread(() -> cross(payments, both, orders), "refund").start();
    System.in.read();
    checkout.interrupt();
    System.in.read();
  }

  static void cross(Lock first, Phaser both, Lock second) {
    first.lock();
    try {
      both.arriveAndAwaitAdvance();
      second.lockInterruptibly();
      second.unlock();
    } catch (InterruptedException expected) {
      System.out.println("broken");
    } finally {
      first.unlock();
    }
  }
}
