package jompt.internal.tools.events;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;

/** A file of lines that can be given a last line even when the disk is full. */
final class LineFile implements Closeable {
  /** The most that {@link #endAfterFailure} can be sure to fit in. */
  static final int LAST_LINE_BYTES = 512;

  // A stream and not a channel, because an interrupt would close a channel.
  private final FileOutputStream out;
  private long length;

  /** The end of a line that at least {@link #LAST_LINE_BYTES} written bytes follow, or 0. */
  private long cutPoint;

  /** A later end of a line, which becomes the cut point once as many follow it. */
  private long nextCutPoint;

  LineFile(FileOutputStream out) {
    this.out = out;
  }

  /** Appends whole lines. */
  void append(byte[] lines) throws IOException {
    out.write(lines);
    if (lines.length >= LAST_LINE_BYTES) {
      int kept = lines.length - LAST_LINE_BYTES;
      while (kept > 0 && lines[kept - 1] != '\n') {
        kept--;
      }
      nextCutPoint = length + kept;
    }
    length += lines.length;
    if (length - nextCutPoint >= LAST_LINE_BYTES) {
      cutPoint = nextCutPoint;
      nextCutPoint = length;
    }
  }

  /** Puts {@code lastLine} in place of any half-written line, and of enough others to have room. */
  void endAfterFailure(byte[] lastLine) throws IOException {
    Thread.interrupted();
    out.getChannel().position(cutPoint);
    out.write(lastLine);
    out.getChannel().truncate(cutPoint + lastLine.length);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
