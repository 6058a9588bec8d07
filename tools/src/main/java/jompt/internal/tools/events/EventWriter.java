package jompt.internal.tools.events;

import java.io.IOException;
import java.util.function.Consumer;
import jompt.internal.tools.text.Printable;
import jompt.internal.tools.threads.Threads;

/** The body of the thread that moves events from the queue to the file. */
final class EventWriter implements Runnable {
  private static final int EVENTS_PER_WRITE = 512;
  private static final long IDLE_NANOS = 2_000_000;

  /** Short enough for the last line to fit even if every character needs an escape. */
  private static final int LONGEST_REASON = LineFile.LAST_LINE_BYTES / 8;

  private final long startNanos = System.nanoTime();
  private final EventQueue queue;
  private final LineFile file;
  private final Consumer<String> onTruncation;
  private volatile boolean finishing;

  EventWriter(EventQueue queue, LineFile file, Consumer<String> onTruncation) {
    this.queue = queue;
    this.file = file;
    this.onTruncation = onTruncation;
  }

  /** Makes {@link #run} return once the queue is empty. */
  void finish() {
    finishing = true;
  }

  @Override
  public void run() {
    try (file) {
      try {
        file.awaitReader();
        queue.hasReader();
        copyEvents();
      } catch (IOException | RuntimeException | Error e) {
        queue.abandon(e instanceof IOException ? String.valueOf(e.getMessage()) : e.toString());
        queue.clear();
      }
      String reason = queue.abandonedBecause();
      if (reason != null) {
        onTruncation.accept(reason);
        EventFormat format = new EventFormat(startNanos);
        format.addTruncated(Printable.cut(reason, LONGEST_REASON));
        file.endAfterFailure(format.takeLines());
      }
    } catch (IOException | RuntimeException | Error e) {
      if (queue.abandonedBecause() == null) {
        onTruncation.accept(e.toString());
      }
    }
  }

  private void copyEvents() throws IOException {
    EventFormat format = new EventFormat(startNanos);
    while (true) {
      if (queue.drainTo(format, EVENTS_PER_WRITE) > 0) {
        file.append(format.takeLines());
      } else if (queue.abandonedBecause() != null || (finishing && queue.isEmpty())) {
        return;
      } else {
        Threads.rest(IDLE_NANOS);
      }
    }
  }
}
