/** One thread works in a monitor, which it entered twice, while another is blocked outside. */
public class Monitor {
  static void work() {
    for (long end = System.nanoTime() + 200_000_000; System.nanoTime() < end; ) {}
  }

  static synchronized void hold(Thread other) {
    synchronized (Monitor.class) {
      other.start();
      while (other.getState() != Thread.State.BLOCKED) Thread.yield();
      work();
    }
  }

  public static void main(String[] arguments) {
    hold(new Thread(() -> {
      synchronized (Monitor.class) {
        work();
      }
    }));
    work();
  }
}
