import java.io.IOException;
import java.util.concurrent.Phaser;

/**
 * A thread named by the variable LATE comes late to a barrier. Then the program prints "ready",
 * reads its input, and returns or, given args[0], exits with that code.
 */
public class ComesLate {
  public static void main(String[] args) throws IOException, InterruptedException {
    Phaser meeting = new Phaser(2);
    Runnable comeLate =
        () -> {
          try {
            Thread.sleep(200);
          } catch (InterruptedException interrupt) {
            throw new IllegalStateException(interrupt);
          }
          meeting.arriveAndAwaitAdvance();
        };
    Thread late = new Thread(comeLate, System.getenv().getOrDefault("LATE", "late"));
    late.start();
    meeting.arriveAndAwaitAdvance();
    late.join();

    System.out.println("ready");
    System.in.read();
    if (args.length > 0) {
      System.exit(Integer.parseInt(args[0]));
    }
  }
}
