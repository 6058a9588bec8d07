package jompt.internal.inspection;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jompt.internal.inspection.ThreadReading.Activity;
import jompt.internal.model.inquiry.Facts;
import jompt.internal.rules.fields.PrivateField;
import jompt.ompt.ThreadState;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Clue;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/** Explains waits for what is outside the JVM: sockets, files, native code and child processes. */
final class OutsideWaits {
  private static final String SOCKET = "socket";
  private static final PrivateField ADDRESS = PrivateField.of("java.net.SocketImpl", "address");
  private static final PrivateField PORT = PrivateField.of("java.net.SocketImpl", "port");
  private static final PrivateField LOCAL_PORT =
      PrivateField.of("java.net.SocketImpl", "localport");
  private static final PrivateField CHANNELS_REMOTE =
      PrivateField.of("sun.nio.ch.SocketChannelImpl", "remoteAddress");
  private static final PrivateField CHANNELS_LOCAL =
      PrivateField.of("sun.nio.ch.SocketChannelImpl", "localAddress");
  private static final List<String> FILE_CLASSES =
      List.of("java.io.", "sun.nio.fs.", "sun.nio.ch.File", "sun.nio.ch.UnixFile");
  private static final int MAX_CHILDREN = 64;

  private OutsideWaits() {}

  /** A connection's two ports, as one of its ends sees them. */
  record Ports(int local, int remote) {
    Ports fromTheOtherEnd() {
      return new Ports(/* local= */ remote, /* remote= */ local);
    }
  }

  /**
   * Returns null if the thread is in no call for input or output, and does not rest in native code.
   */
  static @Nullable Cause explain(ThreadReading reading, Census census, ModelFacts model) {
    Object socket = Facts.awaitedObject(reading.thread);
    InetSocketAddress peer = peerOf(socket);
    if (socket != null && peer != null) {
      String host = peer.getHostString();
      return io(
          new Awaited(
              System.identityHashCode(socket),
              SOCKET,
              null,
              (host.contains(":") ? "[" + host + "]" : host) + ":" + peer.getPort()));
    }
    CallStack stack = reading.stack();
    if (stack.isEmpty()) {
      return model.isIn(ThreadState.WAIT_IO, reading.thread) ? Cause.plain(WaitKind.IO) : null;
    }
    StackTraceElement top = stack.frames.get(0);
    if (reading.activity == Activity.RUNNING
        ? !top.isNativeMethod()
        : !stack.isCalling("sun.nio.ch.Poller", "")) {
      return null;
    }
    if (stack
        .inJdk()
        .anyMatch(
            frame ->
                frame.getClassName().startsWith("sun.nio.ch.")
                    && frame.getClassName().contains("Socket"))) {
      if (census.hasLasted(reading)) {
        census.noteGap(
            "Only an agent that saw a call begin can tell which address its socket leads to.");
      }
      return io(new Awaited(reading.id, SOCKET, null));
    } else if (FILE_CLASSES.stream().anyMatch(top.getClassName()::startsWith)) {
      return io(new Awaited(reading.id, "file or pipe", null));
    } else if (reading.activity != Activity.RUNNING) {
      return Cause.plain(WaitKind.IO);
    }
    return reading.isInNative && reading.nanos > 0 && !reading.isBusy
        ? io(
            new Awaited(
                reading.id,
                "call of native code, " + top.getClassName() + "." + top.getMethodName(),
                null))
        : null;
  }

  private static Cause io(Awaited object) {
    return new Cause(WaitKind.IO, object, true, List.of());
  }

  private static @Nullable InetSocketAddress peerOf(@Nullable Object socket) {
    if (socket != null
        && ADDRESS.find(socket) instanceof InetAddress address
        && PORT.number(socket) > 0) {
      return new InetSocketAddress(address, (int) PORT.number(socket));
    }
    return CHANNELS_REMOTE.find(socket) instanceof InetSocketAddress remote ? remote : null;
  }

  /**
   * Returns the ports of one of the JDK's sockets that is connected, or null for any other object.
   */
  static @Nullable Ports portsOf(@Nullable Object socket) {
    InetSocketAddress peer = peerOf(socket);
    if (socket == null || peer == null) {
      return null;
    }
    int local =
        LOCAL_PORT.isIn(socket)
            ? (int) LOCAL_PORT.number(socket)
            : CHANNELS_LOCAL.get(socket) instanceof InetSocketAddress own ? own.getPort() : 0;
    return new Ports(local, peer.getPort());
  }

  /** Returns null if the thread does not wait for a child process. */
  static @Nullable Cause atProcess(ThreadReading waiter, Census census) {
    if (!waiter.stack().isCalling("java.lang.ProcessImpl", "waitFor")) {
      return null;
    }
    Cause cause = Cause.plain(WaitKind.PROCESS);
    boolean mayBeRead =
        census.readings().stream()
            .anyMatch(
                other ->
                    other
                            .stack()
                            .has(
                                frame ->
                                    frame.getClassName().startsWith("java.lang.Process")
                                        && frame.getMethodName().equals("read"))
                        || (other.id != waiter.id && !census.hasLasted(other)));
    return !mayBeRead && isAChildStuckWriting()
        ? cause.withClues(List.of(Clue.of(Clue.Kind.OUTPUT_UNREAD)))
        : cause;
  }

  /** Linux tells in which function of the kernel a process sleeps. */
  private static boolean isAChildStuckWriting() {
    return ProcessHandle.current()
        .children()
        .limit(MAX_CHILDREN)
        .anyMatch(
            child -> {
              try {
                return Files.readString(Path.of("/proc/" + child.pid() + "/wchan"))
                    .endsWith("pipe_write");
              } catch (IOException notLinux) {
                return false;
              }
            });
  }
}
