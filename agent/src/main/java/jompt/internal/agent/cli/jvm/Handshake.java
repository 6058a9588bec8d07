package jompt.internal.agent.cli.jvm;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import jompt.internal.agent.control.ControlSession;
import jompt.internal.agent.control.SocketPaths;

/** Connects to the agent in a JVM, loading it first if need be. */
final class Handshake {
  private static final int OLDEST_JAVA = 17;

  private final Target target;

  Handshake(Target target) {
    this.target = target;
  }

  SocketChannel connect() throws IOException {
    try {
      Path socket = SocketPaths.find(target.root(), target.process()).orElseThrow(IOException::new);
      return SocketChannel.open(UnixDomainSocketAddress.of(socket));
    } catch (IOException | UnsupportedOperationException agentIsNotListening) {
      target.checkAttachable();
      return connectByAttaching();
    }
  }

  private SocketChannel connectByAttaching() throws IOException {
    // Not java.io.tmpdir: a socket's path is limited to about a hundred bytes.
    boolean isUnix = File.separatorChar == '/';
    Path folder =
        isUnix
            ? Files.createTempDirectory(target.root().resolve("tmp"), "jompt-")
            : Files.createTempDirectory("jompt-");
    Path socket = folder.resolve("socket");
    Path copy = folder.resolve("jompt.jar");
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(socket)).configureBlocking(false);
      Path jar = Path.of(System.getProperty("jompt.jar")).toAbsolutePath();
      if (isUnix && !(canBeNamedInAnAttach(jar) && isVisibleToTarget(jar))) {
        jar = asTargetSeesIt(Files.copy(jar, copy));
      }
      loadAgent(jar, ControlSession.PREFIX + (isUnix ? asTargetSeesIt(socket) : socket));
      // The agent connects before loadAgent returns, or never.
      SocketChannel channel = server.accept();
      if (channel == null) {
        throw new CannotLook(
            "the agent did not start in JVM %s. That JVM's standard error says why."
                .formatted(target.pid()));
      }
      return channel;
    } finally {
      Files.deleteIfExists(socket);
      Files.deleteIfExists(copy);
      Files.deleteIfExists(folder);
    }
  }

  /** The JVM cuts the path at an equals sign, and reads it in the encoding of its own locale. */
  private static boolean canBeNamedInAnAttach(Path jar) {
    return jar.toString()
        .chars()
        .allMatch(character -> character >= ' ' && character <= '~' && character != '=');
  }

  private boolean isVisibleToTarget(Path jar) throws IOException {
    Path there = target.root().resolve(jar.getRoot().relativize(jar));
    return Files.exists(there) && Files.isSameFile(there, jar);
  }

  private Path asTargetSeesIt(Path path) {
    return Path.of("/").resolve(target.root().relativize(path));
  }

  private void loadAgent(Path jar, String argument) throws IOException {
    VirtualMachine jvm = attach();
    try {
      checkVersion(jvm.getSystemProperties().getProperty("java.specification.version", "unknown"));
      jvm.loadAgent(jar.toString(), argument);
    } catch (AgentLoadException | AgentInitializationException | IOException refused) {
      String reason = String.valueOf(refused.getMessage());
      boolean lacksInstrument =
          reason.contains("instrument") || reason.contains("Failed to load agent library");
      throw new CannotLook(
          reason.contains("EnableDynamicAgentLoading")
              ? ("JVM %s does not allow agents to be loaded. Restart it with"
                      + " -XX:+EnableDynamicAgentLoading, or with -javaagent:jompt.jar.")
                  .formatted(target.pid())
              : "JVM %s could not load %s: %s. %s"
                  .formatted(
                      target.pid(),
                      jar,
                      reason,
                      lacksInstrument
                          ? "It needs the module java.instrument."
                          : "Its standard error may say why."));
    } finally {
      jvm.detach();
    }
  }

  private VirtualMachine attach() throws IOException {
    try {
      return VirtualMachine.attach(Long.toString(target.pid()));
    } catch (AttachNotSupportedException refused) {
      String reason = String.valueOf(refused.getMessage());
      throw new CannotLook(
          reason.contains("does not support the attach mechanism")
              ? Target.ATTACH_IS_OFF.formatted(target.pid())
              : ("JVM %s does not answer. Attach may be switched off (-XX:+DisableAttachMechanism),"
                      + " or its socket in /tmp was deleted; either needs a restart. (%s)")
                  .formatted(target.pid(), reason));
    }
  }

  private void checkVersion(String version) {
    if (!version.matches("\\d+") || Integer.parseInt(version) < OLDEST_JAVA) {
      throw new CannotLook(
          "JVM %s runs Java %s, and jompt needs %s or later. Run it on a newer Java, or use jstack."
              .formatted(target.pid(), version, OLDEST_JAVA));
    }
  }
}
