package jompt.internal.agent.cli.jvm;

import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The process that a command is about. An attach starts with SIGQUIT, which kills a process that is
 * no JVM or not yet one, so everything that can be checked is checked first.
 */
final class Target {
  static final String ATTACH_IS_OFF =
      "JVM %s has attach switched off. Restart it without -XX:+DisableAttachMechanism, or with"
          + " -javaagent:jompt.jar.";

  private static final int FIRST_JAVA_TO_FIND_A_PRIVATE_TMP = 25;
  private static final long SIGQUIT_BIT = 1 << 2;
  private static final String LIST = " Run the command without a PID to list the JVMs.";

  private final ProcessHandle process;
  private final long pid;
  private final Path proc;

  private Target(ProcessHandle process) {
    this.process = process;
    this.pid = process.pid();
    this.proc = Path.of("/proc", Long.toString(pid));
  }

  /** Returns the process, or throws {@link CannotLook} with the reason why it will not do. */
  static Target checked(long pid) {
    ProcessHandle process =
        ProcessHandle.of(pid)
            .filter(unused -> pid > 0)
            .orElseThrow(() -> new CannotLook("there is no process " + pid + "." + LIST));
    Target target = new Target(process);
    target.checkUser();
    if (status(target.proc, "State").orElse("").matches("[Tt] .*")) {
      throw new CannotLook(
          "process %s is stopped. Let it go on with: kill -CONT %s".formatted(pid, pid));
    }
    return target;
  }

  /** Throws {@link CannotLook} unless an attach can do it no harm. */
  void checkAttachable() {
    if (Files.isDirectory(proc)) {
      checkLinuxProcess();
    } else if (!isListed()) {
      throw noJvm();
    }
  }

  ProcessHandle process() {
    return process;
  }

  long pid() {
    return pid;
  }

  /** Returns the root of its file system, which in a container is not ours. */
  Path root() {
    Path root = proc.resolve("root");
    return Files.isWritable(root.resolve("tmp")) ? root : Path.of("/");
  }

  private void checkUser() {
    Optional<String> owner =
        process.info().user().or(() -> userIdIn(proc).map(id -> "'#" + id + "'"));
    Optional<String> ownersId = userIdIn(proc);
    boolean isOurs =
        ownersId.isPresent()
            ? ownersId.equals(userIdIn(Path.of("/proc/self")))
            : owner.isEmpty() || owner.equals(ProcessHandle.current().info().user());
    if (!isOurs) {
      String user = owner.orElseThrow();
      throw new CannotLook(
          "process %s belongs to the user %s, and only that user may control it. Try: sudo -u %s java -jar jompt.jar ..."
              .formatted(pid, user, user));
    }
  }

  /** Returns the effective user id: the second of four. */
  private static Optional<String> userIdIn(Path proc) {
    return status(proc, "Uid").map(ids -> ids.split("\\s+", -1)[1]);
  }

  private void checkLinuxProcess() {
    String leader = status(proc, "Tgid").orElse(Long.toString(pid));
    if (!leader.equals(Long.toString(pid))) {
      throw new CannotLook(
          pid + " is a thread of process " + leader + ". Give that number instead.");
    }
    if (!hasLoadedJvm()) {
      throw noJvm();
    }
    List<String> arguments = List.of(read(proc.resolve("cmdline")).split("\0", -1));
    if (arguments.lastIndexOf("-XX:+DisableAttachMechanism")
        > arguments.lastIndexOf("-XX:-DisableAttachMechanism")) {
      throw new CannotLook(ATTACH_IS_OFF.formatted(pid));
    }
    long caught = Long.parseUnsignedLong(status(proc, "SigCgt").orElse("0"), 16);
    String innerPid = status(proc, "NSpid").orElse(Long.toString(pid)).replaceAll(".*\\s", "");
    if (innerPid.equals(Long.toString(pid))
        && Runtime.version().feature() < FIRST_JAVA_TO_FIND_A_PRIVATE_TMP
        && hasPrivateTmp()) {
      throw new CannotLook(
          "JVM %s has a /tmp of its own, where this Java's attach does not look. Run the command with Java %s or later, or inside: nsenter -t %s -m"
              .formatted(pid, FIRST_JAVA_TO_FIND_A_PRIVATE_TMP, pid));
    }
    // With -Xrs a JVM does not catch the signal, but listens from the start.
    if ((caught & SIGQUIT_BIT) == 0 && !Files.exists(root().resolve("tmp/.java_pid" + innerPid))) {
      throw new CannotLook(
          "JVM " + pid + " is not ready for an attach. If it is starting, try again.");
    }
  }

  private boolean hasPrivateTmp() {
    try {
      return !Files.isSameFile(root().resolve("tmp"), Path.of("/tmp"));
    } catch (IOException cannotTell) {
      return false;
    }
  }

  private boolean hasLoadedJvm() {
    try (Stream<String> mappings = Files.lines(proc.resolve("maps"), StandardCharsets.ISO_8859_1)) {
      return mappings.anyMatch(line -> line.contains("/libjvm.so"));
    } catch (IOException hiddenFromUs) {
      return isListed();
    }
  }

  private boolean isListed() {
    return VirtualMachine.list().stream().anyMatch(jvm -> jvm.id().equals(Long.toString(pid)));
  }

  private CannotLook noJvm() {
    return new CannotLook("process " + pid + " is not a JVM." + LIST);
  }

  private static Optional<String> status(Path proc, String key) {
    return read(proc.resolve("status"))
        .lines()
        .filter(line -> line.startsWith(key + ":"))
        .map(line -> line.substring(key.length() + 1).strip())
        .findFirst();
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (IOException notLinuxOrGone) {
      return "";
    }
  }
}
