package conformance.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import jompt.it.order.LogEvent;
import jompt.ompt.Ompt;

/** The part of this JVM's own event log that is written after this object is made. */
final class LogExcerpt {
  private static final int MARKER_COMMAND = Probe.COMMAND + 1;
  private static final AtomicInteger MARKERS = new AtomicInteger();

  private final File file = new File(System.getProperty("jompt.events"));
  private final List<LogEvent> events = new ArrayList<>();
  private long position = file.length();
  private final int startMarker = mark();
  private boolean started;
  private int lastMarkerRead;

  /** Returns all events up to now. */
  List<LogEvent> read() {
    int now = mark();
    await("the log's writer")
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollInterval(ofMillis(2))
        .until(
            () -> {
              readWholeLines().lines().forEach(this::accept);
              return lastMarkerRead >= now;
            });
    return List.copyOf(events);
  }

  private static int mark() {
    int marker = MARKERS.incrementAndGet();
    Ompt.get().controlTool(MARKER_COMMAND, marker, null);
    return marker;
  }

  private void accept(String line) {
    String markerKeys = "\"command\":" + MARKER_COMMAND + ",";
    if (line.startsWith("{") && line.contains(markerKeys)) {
      lastMarkerRead = (int) LogEvent.parse(line).number("modifier");
      started |= lastMarkerRead == startMarker;
    } else if (started) {
      events.add(LogEvent.parse(line));
    }
  }

  private String readWholeLines() throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
      byte[] bytes = new byte[Math.toIntExact(in.length() - position)];
      in.seek(position);
      in.readFully(bytes);
      int length = bytes.length;
      while (length > 0 && bytes[length - 1] != '\n') {
        length--;
      }
      position += length;
      return new String(bytes, 0, length, UTF_8);
    }
  }
}
