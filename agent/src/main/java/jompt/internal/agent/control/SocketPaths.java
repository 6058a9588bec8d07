package jompt.internal.agent.control;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Where a user's watched JVMs listen: one folder under {@code /tmp} that nobody else can enter. */
public final class SocketPaths {
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  private final String user;
  private final Path folder;

  /** Takes the root of the JVMs' file system. */
  public SocketPaths(Path root) throws IOException {
    user =
        ProcessHandle.current()
            .info()
            .user()
            .orElseThrow(() -> new IOException("the user has no name"));
    folder = root.resolve("tmp/.jompt-" + user);
  }

  /**
   * Returns a process's socket. Its start time is in the name, because ids are reused.
   *
   * @throws IOException unless the folder is there, and is this user's alone
   */
  public Path socketOf(ProcessHandle process) throws IOException {
    PosixFileAttributes attributes =
        Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    if (!attributes.isDirectory()
        || !attributes.owner().getName().equals(user)
        || !attributes.permissions().equals(OWNER_ONLY)) {
      throw new IOException(folder + " is not private to " + user);
    }
    long start = process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    return folder.resolve(process.pid() + "-" + start);
  }

  /** Makes the folder, clears it of what killed JVMs have left, and returns this JVM's socket. */
  Path prepareOwn() throws IOException {
    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    Path own = socketOf(ProcessHandle.current());
    List<Path> sockets;
    try (Stream<Path> entries = Files.list(folder)) {
      sockets = entries.toList();
    }
    for (Path socket : sockets) {
      String name = socket.getFileName().toString();
      if (socket.equals(own)
          || (name.matches("\\d{1,9}-\\d+")
              && ProcessHandle.of(Long.parseLong(name.replaceAll("-.*", ""))).isEmpty())) {
        Files.deleteIfExists(socket);
      }
    }
    return own;
  }
}
