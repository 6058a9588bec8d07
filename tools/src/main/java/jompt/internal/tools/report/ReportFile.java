package jompt.internal.tools.report;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.function.Consumer;
import jompt.internal.tools.files.FileClaim;
import jompt.internal.tools.files.OutputKind;

/**
 * Puts a report on disk whole or not at all, and only in place of an empty file or another report.
 * Its exceptions' messages are fit for the user.
 */
public final class ReportFile {
  private ReportFile() {}

  /** Fails now if writing a report to {@code file} would fail later. It leaves no file behind. */
  public static void check(Path file) throws IOException {
    OutputKind kind = kindOf(file);
    try {
      Files.delete(createTemporary(kind.replaceable(file)));
    } catch (IOException failure) {
      throw kind.cannotWrite(file, failure);
    }
  }

  /** Checks a file, and keeps other JVMs from it until the claim is closed. */
  public static FileClaim claim(Path file, Consumer<String> notes) throws IOException {
    check(file);
    return FileClaim.of(file, kindOf(file), notes);
  }

  /** Replaces {@code file} in one step, through a temporary file beside it. Its mode stays. */
  public static void write(Path file, byte[] content) throws IOException {
    OutputKind kind = kindOf(file);
    try {
      Path target = kind.replaceable(file);
      Path temporary = createTemporary(target);
      try {
        // A stream and not a channel, which an interrupt would close.
        try (OutputStream out = new FileOutputStream(temporary.toFile())) {
          out.write(content);
        }
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(temporary);
      }
    } catch (IOException failure) {
      throw kind.cannotWrite(file, failure);
    }
  }

  static ReportFormat formatOf(Path file) throws IOException {
    Optional<ReportFormat> format = ReportFormat.of(file);
    if (format.isEmpty()) {
      throw OutputKind.TEXT_REPORT.cannotWrite(
          file, new IOException("its name must end in .html, .json or .txt"));
    }
    return format.get();
  }

  private static OutputKind kindOf(Path file) throws IOException {
    return switch (formatOf(file)) {
      case TEXT -> OutputKind.TEXT_REPORT;
      case JSON, PAGE_DATA -> OutputKind.JSON_REPORT;
      case HTML -> OutputKind.HTML_REPORT;
    };
  }

  /** Gives it the mode and the owners of the target, or else what the user's umask asks for. */
  private static Path createTemporary(Path target) throws IOException {
    Path temporary =
        target.resolveSibling(".jompt-" + Long.toHexString(System.nanoTime()) + ".tmp");
    PosixFileAttributeView view =
        Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
    if (view == null || !Files.exists(target)) {
      return Files.createFile(temporary);
    }
    PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
    Files.createFile(
        temporary,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (IOException onlyRootMay) {
      // It then belongs to this JVM's user, as a new file would.
    }
    try {
      view.setPermissions(old.permissions());
    } catch (IOException fileSystemHasNoModes) {
      // Then the old file had none of its own either.
    }
    return temporary;
  }
}
