package jompt.it.harness;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Skips a test whose program is missing, and says so. With {@code -Dstrict} it fails instead. */
public final class Requires {
  private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

  private Requires() {}

  /** Returns a program on the {@code PATH}. */
  public static Path program(String name) {
    Optional<Path> found =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    that(found.isPresent(), name + " on the PATH");
    return found.orElseThrow();
  }

  /** Goes on only if something that the test needs is there. */
  public static void that(boolean present, String what) {
    if (!present) {
      reportMissing(what);
      abort("needs " + what);
    }
  }

  static void reportMissing(String what) {
    if (Boolean.getBoolean("strict")) {
      throw new AssertionError("-Dstrict allows no skipping, and a test needs " + what);
    }
    if (REPORTED.add(what)) {
      System.err.println("SKIPPED: the tests that need " + what);
    }
  }
}
