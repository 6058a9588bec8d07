import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;

/** Advances a phaser 5 times in a slow shutdown hook. Ends by "return", "exit" or "signal". */
public class SlowShutdown {
  public static void main(String[] args) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(SlowShutdown::drain));
    System.out.println("ready");
    if (args[0].equals("exit")) {
      Thread.currentThread().interrupt();
      System.exit(3);
    } else if (args[0].equals("signal")) {
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  static void drain() {
    Phaser phaser = new Phaser(1);
    for (int i = 0; i < 5; i++) {
      LockSupport.parkNanos(50_000_000);
      phaser.arriveAndAwaitAdvance();
    }
  }
}
