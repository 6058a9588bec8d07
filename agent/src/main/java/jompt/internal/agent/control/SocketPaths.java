package jompt.internal.agent.control;

import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * Where a user's watched JVMs listen: a folder under {@code /tmp} that nobody else can enter.
 *
 * <p>A socket is named {@code PID-START-NAMESPACE}, since ids are reused and containers may share
 * the folder. On Linux all three read the same inside a container and outside it, and the start is
 * counted from the boot, so that setting the clock does not move it.
 */
public final class SocketPaths {
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");
  private static final String FOLDER = ".jompt-";
  private static final Path SELF = Path.of("/proc/self");

  /** Among the fields of {@code stat} that follow the command's name. */
  private static final int START_FIELD = 19;

  private SocketPaths() {}

  /**
   * Returns the socket of a watched JVM.
   *
   * @param root of the JVM's file system, in which its user may have another name or none
   */
  public static Optional<Path> find(Path root, ProcessHandle process) throws IOException {
    String name = nameOf(process, Path.of("/proc", Long.toString(process.pid())));
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(root.resolve("tmp"), FOLDER + "*")) {
      for (Path folder : folders) {
        if (Files.exists(folder.resolve(name)) && isPrivate(folder)) {
          return Optional.of(folder.resolve(name));
        }
      }
    }
    return Optional.empty();
  }

  /** Makes the folder, clears it of what killed JVMs have left, and returns this JVM's socket. */
  static Path prepareOwn() throws IOException {
    Path folder = Path.of("/tmp", FOLDER + user().getName());
    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    if (!isPrivate(folder)) {
      throw new IOException(folder + " is not private");
    }
    String own = nameOf(ProcessHandle.current(), SELF);
    String namespace = own.substring(own.lastIndexOf('-'));
    try (DirectoryStream<Path> sockets = Files.newDirectoryStream(folder)) {
      for (Path socket : sockets) {
        String name = socket.getFileName().toString();
        if (name.matches("\\d{1,9}-[-\\d]+")
            && !(name.endsWith(namespace) && isOtherLiveProcess(name))
            && isAbandoned(socket)) {
          Files.deleteIfExists(socket);
        }
      }
    }
    return folder.resolve(own);
  }

  private static boolean isOtherLiveProcess(String name) {
    long pid = Long.parseLong(name.substring(0, name.indexOf('-')));
    return pid != ProcessHandle.current().pid() && ProcessHandle.of(pid).isPresent();
  }

  /** Its process may be alive in another namespace, so only a refused connection tells. */
  private static boolean isAbandoned(Path socket) {
    try (SocketChannel probe = SocketChannel.open(StandardProtocolFamily.UNIX)) {
      probe.configureBlocking(false);
      probe.connect(UnixDomainSocketAddress.of(socket));
      return false;
    } catch (IOException failure) {
      return failure instanceof ConnectException;
    }
  }

  private static String nameOf(ProcessHandle process, Path proc) throws IOException {
    if (!Files.exists(proc.resolve("ns/pid"))) {
      return process.pid()
          + "-"
          + process.info().startInstant().map(Instant::toEpochMilli).orElse(0L)
          + "-0";
    }
    String innerPid = Long.toString(process.pid());
    for (String line : Files.readAllLines(proc.resolve("status"), StandardCharsets.ISO_8859_1)) {
      innerPid = line.startsWith("NSpid:") ? line.replaceAll(".*\\s", "") : innerPid;
    }
    String stat = Files.readString(proc.resolve("stat"), StandardCharsets.ISO_8859_1);
    String start = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[START_FIELD];
    String namespace =
        Files.readSymbolicLink(proc.resolve("ns/pid")).toString().replaceAll("\\D", "");
    return innerPid + "-" + start + "-" + namespace;
  }

  private static boolean isPrivate(Path folder) throws IOException {
    PosixFileAttributes attributes =
        Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    return attributes.isDirectory()
        && attributes.owner().equals(user())
        && attributes.permissions().equals(OWNER_ONLY);
  }

  private static UserPrincipal user() throws IOException {
    if (Files.exists(SELF)) {
      return Files.getOwner(SELF);
    }
    String name =
        ProcessHandle.current()
            .info()
            .user()
            .orElseThrow(() -> new IOException("the user has no name"));
    return SELF.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(name);
  }
}
