package jompt.internal.tools.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's right to write a file. Other JVMs that are given the same name take another.
 *
 * <p>The claim is a lock on a hidden file beside it, so it ends with the process, however that
 * ends. A lock on the file itself would be lost as soon as the application read and closed it.
 */
public final class FileClaim implements AutoCloseable {
  private static final int MOST_OTHER_NAMES = 100;

  /** A process loses its lock when it closes any channel of that file, so none is opened twice. */
  private static final Set<Path> HELD = new HashSet<>();

  private final Path name;
  private final Path target;
  private final @Nullable FileChannel lock;
  private boolean isClosed;

  private FileClaim(Path name, Path target, @Nullable FileChannel lock) {
    this.name = name;
    this.target = target;
    this.lock = lock;
  }

  /**
   * Claims a name, or else that name with this process's id in it.
   *
   * @param notes is told if it is another name
   * @throws IOException with a message that is fit for the user
   */
  public static FileClaim of(Path wanted, OutputKind kind, Consumer<String> notes)
      throws IOException {
    try {
      FileClaim claim = tryToClaim(wanted, kind);
      if (claim == null) {
        claim = claimAnother(wanted, kind);
        notes.accept("another JVM is writing " + wanted + ", so this one writes " + claim.name);
      }
      return claim;
    } catch (IOException failure) {
      throw kind.cannotWrite(wanted, failure);
    }
  }

  /** Returns the name to write to. */
  public Path name() {
    return name;
  }

  @Override
  public void close() {
    synchronized (HELD) {
      if (isClosed) {
        return;
      }
      isClosed = true;
      HELD.remove(target);
      try (lock) {
        if (lock != null) {
          Files.deleteIfExists(lockFileOf(target));
        }
      } catch (IOException leftBehind) {
        // The next JVM takes it over.
      }
    }
  }

  /** Ids repeat, above all in containers, so a file that exists is left alone. */
  private static FileClaim claimAnother(Path wanted, OutputKind kind) throws IOException {
    String file = String.valueOf(wanted.getFileName());
    int dot = file.lastIndexOf('.') > 0 ? file.lastIndexOf('.') : file.length();
    String stem = file.substring(0, dot) + "." + ProcessHandle.current().pid();
    for (int attempt = 1; attempt <= MOST_OTHER_NAMES; attempt++) {
      Path other =
          wanted.resolveSibling(stem + (attempt == 1 ? "" : "-" + attempt) + file.substring(dot));
      FileClaim claim = Files.exists(other) ? null : tryToClaim(other, kind);
      if (claim != null) {
        return claim;
      }
    }
    throw new IOException("another JVM is writing it");
  }

  private static @Nullable FileClaim tryToClaim(Path name, OutputKind kind) throws IOException {
    Path target = kind.replaceable(name);
    synchronized (HELD) {
      if (HELD.contains(target)) {
        throw new IOException("another option names the same file");
      }
      FileClaim claim = lock(name, target);
      if (claim != null) {
        HELD.add(target);
      }
      return claim;
    }
  }

  private static @Nullable FileClaim lock(Path name, Path target) throws IOException {
    Path file = lockFileOf(target);
    FileChannel channel;
    try {
      channel =
          FileChannel.open(
              file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
    } catch (IOException notOurs) {
      // Either another user's JVM has made it, or this folder takes no new file.
      return Files.exists(file, LinkOption.NOFOLLOW_LINKS)
          ? null
          : new FileClaim(name, target, null);
    }
    // The last holder deletes the file, and a lock on a deleted one would keep nobody out.
    Object identity = identityOf(file);
    if (tryLock(channel) && identity != null && identity.equals(identityOf(file))) {
      return new FileClaim(name, target, channel);
    }
    channel.close();
    return null;
  }

  private static boolean tryLock(FileChannel channel) {
    try {
      return channel.tryLock() != null;
    } catch (IOException fileSystemHasNoLocks) {
      return true;
    }
  }

  private static @Nullable Object identityOf(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return Objects.requireNonNullElse(attributes.fileKey(), file);
    } catch (IOException deleted) {
      return null;
    }
  }

  private static Path lockFileOf(Path target) {
    return target.resolveSibling("." + target.getFileName() + ".jompt-lock");
  }
}
