/** Its shutdown hook waits for the thread that called exit, which waits for the hook. */
public class CannotExit {
  public static void main(String[] args) {
    Thread exiter = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stopService(exiter), "stopper"));
    System.exit(3);
  }

  static void stopService(Thread exiter) {
    System.out.println("stuck");
    try {
      exiter.join();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
