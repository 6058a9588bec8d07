package jompt.internal.agent.control;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import jompt.internal.tools.threads.Threads;
import jompt.ompt.Ompt;
import org.jspecify.annotations.Nullable;

/**
 * Lets the command line reach a watched JVM without loading the agent again, which newer JVMs warn
 * of and may forbid. If it cannot listen it says nothing, because the other way is still there.
 */
public final class ControlListener implements Runnable {
  /** A JVM that lives shorter than this never pays for the socket. */
  private static final long MILLIS_BEFORE_LISTENING = 500;

  private static final Duration STOP_PATIENCE = Duration.ofSeconds(1);

  private final Instrumentation instrumentation;
  private final Controlled agent;
  private final ControlThread thread;
  private boolean isClosed;
  private @Nullable ServerSocketChannel server;

  /** Starts the listening thread. */
  public ControlListener(Ompt ompt, Instrumentation instrumentation, Controlled agent) {
    this.instrumentation = instrumentation;
    this.agent = agent;
    this.thread = new ControlThread("jompt-listener", this);
    thread.startUnwatched(ompt);
  }

  @Override
  public void run() {
    while (staysOpen()) {
      try {
        listen(SocketPaths.prepareOwn());
        return;
      } catch (IOException | RuntimeException | LinkageError closedOrImpossible) {
        // The command line falls back on the attach mechanism.
        return;
      } catch (OutOfMemoryError passing) {
        // The application may recover.
      }
    }
  }

  @SuppressWarnings("WaitNotInLoop") // Waking early does no harm.
  private synchronized boolean staysOpen() {
    try {
      if (!isClosed) {
        wait(MILLIS_BEFORE_LISTENING);
      }
    } catch (InterruptedException early) { // Only close ends this thread.
    }
    return !isClosed;
  }

  private void listen(Path socket) throws IOException {
    try (ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      if (adopt(channel)) {
        channel.bind(UnixDomainSocketAddress.of(socket));
        while (channel.isOpen()) {
          accept(channel);
        }
      }
    } finally {
      Files.deleteIfExists(socket);
    }
  }

  private void accept(ServerSocketChannel channel) {
    try {
      ControlSession.start(channel.accept(), instrumentation, agent);
    } catch (IOException closedOrOutOfDescriptors) {
      boolean unused = staysOpen();
    }
  }

  private synchronized boolean adopt(ServerSocketChannel channel) {
    server = channel;
    return !isClosed;
  }

  /** Ends the thread and removes the socket. Connections that are open stay so. */
  public void close() {
    try {
      synchronized (this) {
        isClosed = true;
        notifyAll();
        if (server != null) {
          server.close();
        }
      }
      Threads.awaitEnd(thread, STOP_PATIENCE);
    } catch (IOException alreadyBroken) {
      // Then it accepts nothing either.
    }
  }
}
