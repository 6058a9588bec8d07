package jompt.internal.nativetools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** The file that tells which Java method and line each {@code codeptr_ra} stands for. */
final class SiteMapFile {
  private static final String VARIABLE = "JOMPT_SITE_MAP";

  private final Path file;
  private final Consumer<String> messages;
  private int sitesWritten = -1;
  private boolean failed;

  SiteMapFile(Map<String, String> environment, Consumer<String> messages) {
    String name = environment.getOrDefault(VARIABLE, "");
    String pid = Long.toString(ProcessHandle.current().pid());
    this.file =
        name.isEmpty()
            ? Path.of(System.getProperty("java.io.tmpdir"), "jompt-sites-" + pid + ".map")
            : Path.of(name.replace("%p", pid));
    this.messages = messages;
  }

  Path path() {
    return file;
  }

  /** Brings the file up to date. A reader sees the old file or the new one, never a part. */
  synchronized void update(SiteTable sites) {
    int size = sites.size();
    if (failed || size == sitesWritten) {
      return;
    }
    try {
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
          && !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new IOException("it is not a regular file");
      }
      Path draft = file.resolveSibling(file.getFileName() + ".part");
      Files.deleteIfExists(draft);
      Files.write(draft, sites.toMap().getBytes(UTF_8), CREATE_NEW);
      Files.move(draft, file, ATOMIC_MOVE);
      sitesWritten = size;
    } catch (IOException | RuntimeException fault) {
      failed = true;
      messages.accept(
          "cannot write the map of sites to " + file + " (" + fault + "); set " + VARIABLE);
    }
  }
}
