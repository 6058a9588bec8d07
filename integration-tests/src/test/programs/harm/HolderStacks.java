import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Samples a contended lock's holder, and counts how often it is walking its stack. */
public class HolderStacks {
  static class OwnedLock extends ReentrantLock {
    boolean isHeldBy(Thread thread) {
      return getOwner() == thread;
    }
  }

  static final OwnedLock LOCK = new OwnedLock();

  static class Contender extends Thread {
    /** Changes between an acquisition and a release, so within one value the owner changes once. */
    volatile long step;

    @Override
    public void run() {
      while (true) {
        LOCK.lock();
        step++;
        LockSupport.parkNanos(10_000);
        LOCK.unlock();
        step++;
        LockSupport.parkNanos(10_000);
      }
    }
  }

  public static void main(String[] args) {
    Contender[] contenders = {new Contender(), new Contender(), new Contender()};
    for (Contender contender : contenders) {
      contender.setDaemon(true);
      contender.start();
    }
    int walks = 0;
    for (int samples = 0, turn = 0; samples < 2_000; turn++) {
      Contender contender = contenders[Math.floorMod(turn, contenders.length)];
      long step = contender.step;
      if (LOCK.isHeldBy(contender)) {
        String stack = Arrays.toString(contender.getStackTrace());
        if (LOCK.isHeldBy(contender) && contender.step == step) {
          samples++;
          walks += stack.contains("StackWalker") || stack.contains("StackTrace") ? 1 : 0;
        }
      }
    }
    System.out.print("walks under the lock: " + walks);
  }
}
