import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Prints the process id that it sees, and hangs. */
public class Contained {
  public static void main(String[] args) {
    ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
    lock.readLock().lock();
    System.out.println("pid=" + ProcessHandle.current().pid());
    lock.writeLock().lock();
  }
}
