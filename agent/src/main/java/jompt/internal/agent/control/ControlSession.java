package jompt.internal.agent.control;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/** The agent's end of one connection. Its thread lasts as long as the command line stays. */
public final class ControlSession {
  /** Starts the argument of {@code agentmain} that asks for a connection. A path follows. */
  public static final String PREFIX = "control=";

  private static final String THREAD_NAME = "jompt-control";

  private ControlSession() {}

  /** Connects to the command line's socket, and serves it on a thread of its own. */
  public static void open(String socket, Instrumentation instrumentation, Controlled agent)
      throws IOException {
    start(SocketChannel.open(UnixDomainSocketAddress.of(socket)), instrumentation, agent);
  }

  static void start(SocketChannel channel, Instrumentation instrumentation, Controlled agent) {
    Runnable body = () -> serve(channel, new Commands(instrumentation, agent));
    ControlThread thread = new ControlThread(THREAD_NAME, body);
    agent
        .running()
        .ifPresentOrElse(running -> thread.startUnwatched(running.ompt()), thread::start);
  }

  private static void serve(SocketChannel channel, Commands commands) {
    // Closed in this order, so that a command line that waits for the end sees a detached JVM.
    try (channel;
        commands) {
      DataInputStream in = new DataInputStream(Channels.newInputStream(channel));
      DataOutputStream out =
          new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
      while (channel.isOpen()) {
        commands.answer(Message.readFrom(in)).writeTo(out);
      }
    } catch (IOException | OutOfMemoryError commandLineHasGone) {
      // That is how every session ends.
    }
  }
}
