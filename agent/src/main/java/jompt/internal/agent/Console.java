package jompt.internal.agent;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import jompt.internal.tools.text.Printable;

/**
 * The agent's standard error. It bypasses {@code System.err}, which the application may have
 * locked, or redirected into its own log or test output.
 */
public final class Console {
  private static final OutputStream ERROR = new FileOutputStream(FileDescriptor.err);

  private Console() {}

  /** Prints a message in one write, with {@code [jompt]} before each of its lines. */
  public static void say(String message) {
    StringBuilder text = new StringBuilder();
    for (String line : message.stripTrailing().split("\n", -1)) {
      text.append("[jompt] ")
          .append(Printable.of(line.stripTrailing()))
          .append(System.lineSeparator());
    }
    try {
      ERROR.write(text.toString().getBytes(Charset.defaultCharset()));
    } catch (IOException closed) {
      // There is nowhere left to say so.
    }
  }
}
