package benchmarks.programs;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Sets a {@link Load} up, and repeats it from the first line of its input to the end of it. The
 * count of steps is in a mapped file, where reading it costs this JVM nothing.
 */
public final class Stepper {
  public static final String COUNTER_FILE = "steps";

  /** A system property. With a value of 50, one step is added to each 50 and is not counted. */
  public static final String EXTRA_STEP_EVERY = "benchmark.extraStepEvery";

  private static final VarHandle LONGS =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private Stepper() {}

  /** Takes the name of the load's class. */
  public static void main(String[] arguments) throws Exception {
    Load load = Class.forName(arguments[0]).asSubclass(Load.class).getConstructor().newInstance();
    ByteBuffer counter = counterIn(Path.of(COUNTER_FILE));
    AtomicLong taken = new AtomicLong();
    // With no extra steps it runs the same code, so that they are the only difference.
    long period = Long.getLong(EXTRA_STEP_EVERY, Long.MAX_VALUE - 1) + 1;
    System.out.println("ready");
    System.in.read();
    for (int i = 0; i < load.threads(); i++) {
      new Thread(() -> repeat(load, taken, period, counter), "stepper-" + i).start();
    }
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }

  public static ByteBuffer counterIn(Path file) throws IOException {
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      return open.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, Long.BYTES);
    }
  }

  public static long stepsIn(ByteBuffer counter) {
    return (long) LONGS.getVolatile(counter, 0);
  }

  private static void repeat(Load load, AtomicLong taken, long period, ByteBuffer counter) {
    try {
      while (true) {
        load.step();
        LONGS.getAndAdd(counter, 0, taken.incrementAndGet() % period == 0 ? 0L : 1L);
      }
    } catch (Throwable failure) {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }
}
