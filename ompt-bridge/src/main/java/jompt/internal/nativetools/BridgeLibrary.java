package jompt.internal.nativetools;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import jompt.internal.nativetools.access.LibraryLoader;
import org.jspecify.annotations.Nullable;

/** Unpacks the bridge's C library from the jar and loads it, once in a JVM. */
final class BridgeLibrary {
  private static @Nullable SiteTable sites;

  private BridgeLibrary() {}

  /** Loads the library if need be, and returns the table of the addresses that it gives sites. */
  static synchronized SiteTable load(Instrumentation instrumentation) throws Refusal {
    if (sites == null) {
      Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
      try {
        unpackAndLoad(temporary, instrumentation);
      } catch (IOException | UnsatisfiedLinkError fault) {
        throw new Refusal(
            "jompt cannot run its own C library from "
                + temporary
                + " ("
                + fault
                + "); set java.io.tmpdir to a writable folder that is not mounted noexec");
      }
      sites = new SiteTable(Bridge.siteSpace(), Bridge.siteSpaceSize());
    }
    return sites;
  }

  private static void unpackAndLoad(Path temporary, Instrumentation instrumentation)
      throws IOException, Refusal {
    String platform =
        System.getProperty("os.name").toLowerCase(Locale.ROOT)
            + "-"
            + System.getProperty("os.arch");
    String name = "libjompt-" + platform + ".so";
    try (InputStream library = BridgeLibrary.class.getResourceAsStream(name)) {
      if (library == null) {
        throw new Refusal(
            "this jompt.jar has no bridge to native tools for "
                + platform
                + "; build it on Linux with a C compiler");
      }
      try {
        NativeAccess.grant(instrumentation);
      } catch (ReflectiveOperationException unknownJdk) {
        // The library still loads, and the JVM's own warning says which option to add.
      }
      Path folder = createPrivateFolder(temporary);
      Path file = folder.resolve(name);
      try {
        Files.copy(library, file);
        LibraryLoader.load(file.toString());
      } finally {
        Files.deleteIfExists(file);
        Files.delete(folder);
      }
    }
  }

  // Files.createTempDirectory would set up the security providers before the application can.
  private static Path createPrivateFolder(Path parent) throws IOException {
    return Files.createDirectory(
        parent.resolve("jompt-" + ProcessHandle.current().pid() + "-" + System.nanoTime()),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }
}
