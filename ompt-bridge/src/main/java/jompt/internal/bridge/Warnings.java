package jompt.internal.bridge;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Lines that hooks and callbacks want printed, kept until the agent's thread prints them. */
public final class Warnings {
  private static final int CAPACITY = 256;

  private final Queue<Object> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicInteger size = new AtomicInteger();
  private final AtomicLong dropped = new AtomicLong();

  /** Adds a line. Its {@code toString} runs on the agent's thread. */
  public void add(Object line) {
    if (size.incrementAndGet() > CAPACITY) {
      size.decrementAndGet();
      dropped.incrementAndGet();
    } else {
      waiting.add(line);
    }
  }

  /** Adds a line that ends with a description of {@code fault}. */
  public void add(String line, Throwable fault) {
    add(new WithFault(line, fault));
  }

  public void drainTo(Consumer<String> printer) {
    for (Object line = waiting.poll(); line != null; line = waiting.poll()) {
      size.decrementAndGet();
      printer.accept(line.toString());
    }
  }

  public long dropped() {
    return dropped.get();
  }

  private record WithFault(String line, Throwable fault) {
    @Override
    public String toString() {
      StackTraceElement[] frames = fault.getStackTrace();
      String text = line + ": " + fault + (frames.length == 0 ? "" : " at " + frames[0]);
      return text.replace('\n', ' ').replace('\r', ' ');
    }
  }
}
