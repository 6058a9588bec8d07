package jompt.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where things are in the checkout. Tests run in the {@code integration-tests} folder. */
public final class Project {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  public static final Path JAR = ROOT.resolve("agent/target/jompt.jar");
  public static final Path PROGRAMS = ROOT.resolve("integration-tests/src/test/programs");
  public static final Path TARGET = ROOT.resolve("integration-tests/target");

  /** What outlives a clean build, because it is slow to get or to make. */
  public static final Path CACHE = Path.of(System.getProperty("user.home"), ".cache/jompt");

  private Project() {}

  /** Returns the version being built. */
  public static String version() {
    return System.getProperty("it.version");
  }

  /** Returns the jar of a module that has been built. */
  public static Path jarOf(String module) {
    return ROOT.resolve(module + "/target/" + module + "-" + version() + ".jar");
  }

  /** Creates an empty folder under {@code target/runs}, which stays for a look after a failure. */
  public static Path newFolder(String name) {
    try {
      return Files.createTempDirectory(Files.createDirectories(TARGET.resolve("runs")), name + "-");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Reads a text file, which may end in the middle of a character. */
  public static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Writes a text file, and the folders above it. */
  public static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
