package jompt.junit;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;

/**
 * The process's own standard error. A build tool keeps {@code System.err} back until a test ends,
 * which a hung one never does, and a hung thread may hold its lock.
 */
final class BuildLog {
  private static final PrintStream ERROR =
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, Charset.defaultCharset());

  private BuildLog() {}

  static void say(String message) {
    ERROR.println("[jompt] " + message);
  }
}
