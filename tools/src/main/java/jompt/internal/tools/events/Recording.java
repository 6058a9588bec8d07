package jompt.internal.tools.events;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import jompt.internal.tools.threads.Threads;
import jompt.ompt.ToolContext;
import org.jspecify.annotations.Nullable;

/** Opens the log's file, starts and stops its writer, and warns of what goes wrong with either. */
final class Recording {
  private final Path path;
  private final EventQueue queue;
  private final Duration patience;
  private @Nullable Runnable stopWriter;

  Recording(Path path, EventQueue queue, Duration patience) {
    this.path = path;
    this.queue = queue;
    this.patience = patience;
  }

  /** Returns false, after a warning, if the file cannot be written. */
  boolean start(ToolContext context) {
    LineFile file;
    try {
      file = new LineFile(new FileOutputStream(path.toFile()));
    } catch (IOException e) {
      context.warn("events: cannot write " + e.getMessage());
      return false;
    }
    EventWriter writer =
        new EventWriter(
            queue, file, reason -> context.warn("events: " + path + " is truncated: " + reason));
    Thread thread = context.ompt().newUnwatchedThread("jompt-events", writer);
    thread.start();
    stopWriter =
        () -> {
          writer.finish();
          if (!Threads.awaitEnd(thread, patience)) {
            context.warn("events: " + path + " is incomplete: the file takes no more data");
          }
        };
    return true;
  }

  /** Waits until what is queued has been written. */
  void finish() {
    if (stopWriter != null) {
      stopWriter.run();
    }
  }
}
