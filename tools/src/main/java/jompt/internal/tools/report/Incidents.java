package jompt.internal.tools.report;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jompt.internal.tools.findings.FindingEngine;
import jompt.internal.tools.threads.Threads;
import jompt.ompt.Ompt;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import org.jspecify.annotations.Nullable;

/**
 * Leaves a report in a folder for each new finding, at once, so that the evidence outlives the JVM.
 * Findings that come together share a report. The oldest reports make room for new ones.
 */
public final class Incidents implements Tool {
  static final int MAX_FILES = 100;
  static final long MAX_BYTES = 200L << 20;
  private static final int MAX_WAITING = 16;
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(10);
  private static final Pattern OWN_NAME =
      Pattern.compile("jompt-\\d{8}T\\d{9}Z-\\d+-[a-z_]+\\.(json|html)");

  private final Path folder;
  private final FindingEngine engine;
  private final Function<Ompt, Reports> reporter;
  private final Consumer<String> problems;
  private final Queue<String> kinds = new ArrayBlockingQueue<>(MAX_WAITING);
  private volatile boolean isFinished;
  private @Nullable Thread writer;
  private boolean hasComplained;

  /**
   * Creates the tool. Register it after the tools that raise findings, so that it finishes after
   * them.
   */
  public Incidents(
      Path folder,
      FindingEngine engine,
      Function<Ompt, Reports> reporter,
      Consumer<String> problems) {
    this.folder = folder;
    this.engine = engine;
    this.reporter = reporter;
    this.problems = problems;
  }

  @Override
  public String name() {
    return "incidents";
  }

  @Override
  public boolean initialize(ToolContext context) {
    try {
      Files.createDirectories(folder);
    } catch (IOException | SecurityException failure) {
      problems.accept(
          "cannot keep incidents in "
              + folder
              + ": "
              + (failure instanceof FileAlreadyExistsException
                  ? "it is not a directory"
                  : failure));
      return false;
    }
    Ompt ompt = context.ompt();
    Thread thread = ompt.newUnwatchedThread("jompt-incidents", () -> writeUntilFinished(ompt));
    writer = thread;
    engine.onNew(
        finding -> {
          if (!kinds.contains(finding.kind()) && kinds.offer(finding.kind())) {
            LockSupport.unpark(thread);
          }
        });
    thread.start();
    return true;
  }

  @Override
  public void finish() {
    isFinished = true;
    if (writer != null) {
      LockSupport.unpark(writer);
      Threads.awaitEnd(writer, EXIT_PATIENCE);
    }
  }

  private void writeUntilFinished(Ompt ompt) {
    while (!isFinished || !kinds.isEmpty()) {
      // The application may interrupt every thread that it finds.
      boolean unused = Thread.interrupted();
      String kind = kinds.poll();
      if (kind == null) {
        LockSupport.park();
      } else {
        write(ompt, kind);
      }
    }
  }

  private void write(Ompt ompt, String kind) {
    try {
      String time =
          DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS'Z'", Locale.ROOT)
              .withZone(ZoneOffset.UTC)
              .format(Instant.now());
      String name = "jompt-" + time + "-" + ProcessHandle.current().pid() + "-" + kind;
      Reports reports = reporter.apply(ompt);
      Files.createDirectories(folder);
      for (String extension : List.of(".json", ".html")) {
        Path file = folder.resolve(name + extension);
        ReportFile.write(file, reports.renderIncident(ReportFormat.of(file).orElseThrow()));
      }
      makeRoom(folder);
      hasComplained = false;
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      if (!hasComplained) {
        hasComplained = true;
        problems.accept(
            "cannot keep an incident: "
                + (failure instanceof IOException ? failure.getMessage() : failure));
      }
    }
  }

  /** Deletes the oldest of jompt's own incidents until the rest are within the bounds. */
  static void makeRoom(Path folder) throws IOException {
    List<Path> newestFirst;
    try (Stream<Path> files = Files.list(folder)) {
      newestFirst = files.filter(Incidents::isOwn).sorted(Comparator.reverseOrder()).toList();
    }
    long bytes = 0;
    for (int i = 0; i < newestFirst.size(); i++) {
      bytes += newestFirst.get(i).toFile().length();
      if (i >= MAX_FILES || bytes > MAX_BYTES) {
        Files.deleteIfExists(newestFirst.get(i));
      }
    }
  }

  /** A file counts as jompt's only if both its name and its first bytes are. */
  private static boolean isOwn(Path file) {
    if (!OWN_NAME.matcher(String.valueOf(file.getFileName())).matches()
        || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(512), StandardCharsets.ISO_8859_1);
      return head.startsWith("{\"schema\":1,\"program\":")
          || head.contains("<meta name=\"generator\" content=\"jompt\">");
    } catch (IOException unreadable) {
      return false;
    }
  }
}
