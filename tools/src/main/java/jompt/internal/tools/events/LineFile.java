package jompt.internal.tools.events;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import jompt.internal.tools.files.StreamedFile;

/** A file of lines that can be given a last line even when the disk is full. */
final class LineFile implements Closeable {
  /** The most that {@link #endAfterFailure} can be sure to fit in. */
  static final int LAST_LINE_BYTES = 512;

  private final StreamedFile file;

  /** The end of a line that at least {@link #LAST_LINE_BYTES} written bytes follow, or 0. */
  private long cutPoint;

  /** A later end of a line, which becomes the cut point once as many follow it. */
  private long nextCutPoint;

  LineFile(StreamedFile file) {
    this.file = file;
  }

  void awaitReader() throws IOException {
    file.awaitReader();
  }

  /** Appends whole lines. At the size limit it appends those that fit, and throws. */
  void append(byte[] lines) throws IOException {
    if (lines.length > file.room()) {
      append(Arrays.copyOf(lines, endOfLineWithin(lines, (int) file.room())));
      throw new IOException(file.limitReached());
    }
    long start = file.length();
    file.append(lines);
    if (lines.length >= LAST_LINE_BYTES) {
      nextCutPoint = start + endOfLineWithin(lines, lines.length - LAST_LINE_BYTES);
    }
    if (file.length() - nextCutPoint >= LAST_LINE_BYTES) {
      cutPoint = nextCutPoint;
      nextCutPoint = file.length();
    }
  }

  /** Puts {@code lastLine} in place of any half-written line, and of enough others to have room. */
  void endAfterFailure(byte[] lastLine) throws IOException {
    file.replaceEnd(cutPoint, lastLine);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private static int endOfLineWithin(byte[] lines, int length) {
    int end = length;
    while (end > 0 && lines[end - 1] != '\n') {
      end--;
    }
    return end;
  }
}
