package jompt.internal.agent;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;

/**
 * The agent's standard error. It bypasses {@code System.err}, which the application may have
 * locked, or redirected into its own log or test output.
 */
public final class Console {
  private static final OutputStream ERROR = new FileOutputStream(FileDescriptor.err);
  private static final Charset ENCODING = encoding();

  private Console() {}

  /** Prints a message in one write, with {@code [jompt]} before each of its lines. */
  public static void say(String message) {
    StringBuilder text = new StringBuilder();
    for (String line : message.stripTrailing().split("\n", -1)) {
      text.append("[jompt] ");
      for (char character : line.stripTrailing().toCharArray()) {
        text.append(Character.isISOControl(character) ? ' ' : character);
      }
      text.append(System.lineSeparator());
    }
    try {
      ERROR.write(text.toString().getBytes(ENCODING));
    } catch (IOException closed) {
      // There is nowhere left to say so.
    }
  }

  private static Charset encoding() {
    try {
      return Charset.forName(
          System.getProperty("stderr.encoding", Charset.defaultCharset().name()));
    } catch (IllegalArgumentException unknown) {
      return Charset.defaultCharset();
    }
  }
}
