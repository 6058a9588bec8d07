import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/**
 * Four stages joined by bounded queues. The third, resize, is the slow one. With the argument
 * "trickle" the source is slower still, so that no stage holds up another.
 */
public class Pipeline {
  interface Step {
    void run() throws InterruptedException;
  }

  static final BlockingQueue<Integer> READ = new ArrayBlockingQueue<>(4);
  static final BlockingQueue<Integer> DECODED = new ArrayBlockingQueue<>(4);
  static final BlockingQueue<Integer> RESIZED = new ArrayBlockingQueue<>(4);

  static int read(long millis) throws InterruptedException {
    Thread.sleep(millis);
    return 1;
  }

  static int resize(int picture) throws InterruptedException {
    Thread.sleep(20);
    return picture;
  }

  static void repeat(String name, Step step) {
    Runnable loop = () -> {
      try {
        while (true) step.run();
      } catch (InterruptedException stopped) {
        throw new IllegalStateException(stopped);
      }
    };
    new Thread(loop, name).start();
  }

  public static void main(String[] args) throws InterruptedException {
    long readMillis = args.length > 0 ? 100 : 1;
    repeat("reader", () -> READ.put(read(readMillis)));
    repeat("decoder", () -> DECODED.put(READ.take()));
    repeat("resizer", () -> RESIZED.put(resize(DECODED.take())));
    repeat("writer", RESIZED::take);
    Thread.sleep(3000);
    System.out.println("ready");
  }
}
