package jompt.internal.tools.report;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** Puts a report on disk whole or not at all. Its exceptions' messages are fit for the user. */
public final class ReportFile {
  private ReportFile() {}

  /** Fails now if writing a report to {@code file} would fail later. It leaves no file behind. */
  public static void check(Path file) throws IOException {
    formatOf(file);
    try {
      Files.delete(createTemporary(targetOf(file)));
    } catch (IOException failure) {
      throw cannotWrite(file, failure);
    }
  }

  /** Replaces {@code file} in one step, through a temporary file beside it. */
  public static void write(Path file, byte[] content) throws IOException {
    try {
      Path target = targetOf(file);
      Path temporary = createTemporary(target);
      try {
        Files.write(temporary, content, StandardOpenOption.WRITE);
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(temporary);
      }
    } catch (IOException failure) {
      throw cannotWrite(file, failure);
    }
  }

  static ReportFormat formatOf(Path file) throws IOException {
    Optional<ReportFormat> format = ReportFormat.of(file);
    if (format.isEmpty()) {
      throw cannotWrite(file, new IOException("its name must end in .html, .json or .txt"));
    }
    return format.get();
  }

  /** Follows a link, so that it is the file behind it that gets replaced. */
  private static Path targetOf(Path file) throws IOException {
    if (!Files.exists(file)) {
      return file.toAbsolutePath();
    }
    if (!Files.isRegularFile(file)) {
      throw new IOException(Files.isDirectory(file) ? "it is a directory" : "it is no plain file");
    }
    return file.toRealPath();
  }

  /** Unlike {@code createTempFile}, this gives the permissions that the user's umask asks for. */
  private static Path createTemporary(Path target) throws IOException {
    return Files.createFile(
        target.resolveSibling(".jompt-" + Long.toHexString(System.nanoTime()) + ".tmp"));
  }

  private static IOException cannotWrite(Path file, IOException cause) {
    String reason = cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      reason = "its directory does not exist";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof FileSystemException failure && failure.getReason() != null) {
      reason = failure.getReason();
    }
    return new IOException("cannot write the report " + file + ": " + reason, cause);
  }
}
