package jompt.internal.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads the files that the build packed with the agent. */
public final class PackedFiles {
  private PackedFiles() {}

  /** Returns jompt's version. */
  public static String version() {
    return text("jompt/internal/agent/version.txt").strip();
  }

  static String text(String name) {
    return new String(bytes(name), UTF_8);
  }

  static byte[] bytes(String name) {
    try (InputStream in = PackedFiles.class.getClassLoader().getResourceAsStream(name)) {
      if (in == null) {
        throw new IllegalStateException("jompt.jar is damaged: it lacks " + name);
      }
      return in.readAllBytes();
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
