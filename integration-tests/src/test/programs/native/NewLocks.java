import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/** Two threads meet each of 300 new locks at the same moment. */
public class NewLocks {
  public static void main(String[] arguments) {
    ReentrantLock[] locks = new ReentrantLock[300];
    java.util.Arrays.setAll(locks, i -> new ReentrantLock());
    AtomicInteger arrivals = new AtomicInteger();
    Runnable party = () -> {
      for (int i = 0; i < locks.length; i++) {
        arrivals.incrementAndGet();
        while (arrivals.get() < 2 * (i + 1)) Thread.yield();
        locks[i].lock();
        locks[i].unlock();
      }
    };
    new Thread(party).start();
    party.run();
  }
}
