package jompt.internal.weaving.spin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import jompt.ompt.Frames;
import org.jspecify.annotations.Nullable;

/** Reads the file of a loaded class without calling a class loader of the application's. */
public final class OriginalBytes {
  private static final int MAX_BYTES = 1 << 20;

  private OriginalBytes() {}

  /** Returns the class's file, or null if it cannot be found. */
  public static byte @Nullable [] of(Class<?> type) throws IOException {
    String name = type.getName().replace('.', '/') + ".class";
    if (hasOnlyLoadersOfTheJdk(type)) {
      return read(type.getResourceAsStream("/" + name));
    }
    CodeSource source = type.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location == null) {
      return null;
    }
    // A folder, a jar, or a folder inside a jar, as in file:/app.jar!/BOOT-INF/classes!/.
    String[] parts =
        URLDecoder.decode(location.getFile().replace("+", "%2B"), UTF_8)
            .replaceFirst("^[a-z]+:", "")
            .split("/?!/?", -1);
    Path path = Path.of(parts[0]);
    if (Files.isDirectory(path)) {
      return read(Files.newInputStream(path.resolve(name)));
    }
    try (ZipFile jar = new ZipFile(path.toFile())) {
      ZipEntry entry = jar.getEntry(parts.length > 2 ? parts[1] + "/" + name : name);
      return entry == null ? null : read(jar.getInputStream(entry));
    }
  }

  private static boolean hasOnlyLoadersOfTheJdk(Class<?> type) {
    for (ClassLoader loader = type.getClassLoader(); loader != null; loader = loader.getParent()) {
      if (Frames.ownerOf(loader.getClass()) != Frames.Owner.RUNTIME) {
        return false;
      }
    }
    return true;
  }

  private static byte @Nullable [] read(@Nullable InputStream stream) throws IOException {
    try (stream) {
      return stream == null ? null : stream.readNBytes(MAX_BYTES);
    }
  }
}
