package jompt.internal.tools.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;

/** The kinds of file that jompt writes, each known by how it begins in every release. */
public enum OutputKind {
  EVENT_LOG("event log", "\\{\"t\":-?\\d+,\"thread\":-?\\d+,\"event\":\""),
  /** The first packet describes the process's track, whose id is {@code Long.MIN_VALUE}. */
  TRACE("trace", "\\x0a.\\xe2\\x03.\\x08\\x80{9}\\x01"),
  TEXT_REPORT("report", "jompt report: "),
  JSON_REPORT("report", "\\{\\s*\"schema\"\\s*:.*\"program\"\\s*:.*\"java_version\"\\s*:"),
  HTML_REPORT("report", "<!doctype html>.*<title>jompt report</title>");

  private static final int BYTES_LOOKED_AT = 2_048;

  private final String noun;
  private final String beginning;

  OutputKind(String noun, String beginning) {
    this.noun = noun;
    this.beginning = beginning;
  }

  /**
   * Returns the file that writing to a name would replace, with its links followed.
   *
   * @throws IOException unless that file is absent, empty or of this kind
   */
  public Path replaceable(Path name) throws IOException {
    if (!Files.exists(name)) {
      Path absolute = name.toAbsolutePath();
      return Objects.requireNonNull(absolute.getParent())
          .toRealPath()
          .resolve(absolute.getFileName());
    }
    if (!Files.isRegularFile(name)) {
      throw new IOException(Files.isDirectory(name) ? "it is a directory" : "it is no plain file");
    }
    if (!Files.isWritable(name)) {
      throw new AccessDeniedException(name.toString());
    }
    try (InputStream in = new FileInputStream(name.toFile())) {
      String start = new String(in.readNBytes(BYTES_LOOKED_AT), ISO_8859_1);
      if (!start.isEmpty()
          && !Pattern.compile(beginning, Pattern.DOTALL).matcher(start).lookingAt()) {
        throw new IOException(
            "it exists and is no " + noun + " of jompt's. Name another file, or delete it");
      }
    }
    return name.toRealPath();
  }

  /** Returns a failure whose message is fit for the user. */
  public IOException cannotWrite(Path name, IOException cause) {
    String reason = cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      reason = "its directory does not exist";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof FileSystemException failure && failure.getReason() != null) {
      reason = failure.getReason();
    }
    return new IOException("cannot write the " + noun + " " + name + ": " + reason, cause);
  }
}
