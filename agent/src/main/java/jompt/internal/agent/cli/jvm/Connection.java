package jompt.internal.agent.cli.jvm;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import jompt.internal.agent.control.Message;
import jompt.internal.agent.control.Message.Command;
import jompt.internal.agent.control.Message.Tag;

/** The command line's end of the control channel. No call waits for ever on a frozen JVM. */
public final class Connection implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 60;

  private final long pid;
  private final SocketChannel channel;
  private final DataInputStream in;
  private final DataOutputStream out;
  private boolean isBroken;

  public Connection(long pid) {
    this.pid = pid;
    channel = patiently(new Handshake(Target.checked(pid))::connect);
    in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
  }

  /** Returns the id of the JVM's process. */
  public long pid() {
    return pid;
  }

  /** Returns the agent's reply, or throws {@link CannotLook} if it refuses. */
  public Message ask(Command command, String argument, String... more) {
    Object[] words = Stream.concat(Stream.of(command, argument), Stream.of(more)).toArray();
    Message reply =
        patiently(
            () -> {
              new Message().add(Tag.COMMAND, words).writeTo(out);
              return Message.readFrom(in);
            });
    List<String> refusal = reply.texts(Tag.REFUSAL);
    if (!refusal.isEmpty()) {
      String reason = String.join("\n", refusal);
      throw new CannotLook(
          reason.startsWith("No enum constant")
              ? "JVM "
                  + pid
                  + " has another version of jompt, which lacks this. Use that version's jar."
              : reason);
    }
    return reply;
  }

  /** Waits until the agent has undone whatever it did for this connection alone. */
  @Override
  public void close() throws IOException {
    try (channel) {
      if (!isBroken) {
        channel.shutdownOutput();
        patiently(in::read);
      }
    }
  }

  private <T> T patiently(Callable<T> call) {
    FutureTask<T> task = new FutureTask<>(call);
    Thread thread = new Thread(task, "jompt-request");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException | InterruptedException late) {
      isBroken = true;
      throw new CannotLook(
          "JVM %s has not answered for %s s. It may be out of memory, or stuck loading a class: try jstack %s."
              .formatted(pid, PATIENCE_SECONDS, pid));
    } catch (ExecutionException failed) {
      isBroken = true;
      throw failed.getCause() instanceof CannotLook explained
          ? explained
          : new CannotLook(
              "no connection to JVM %s; it may have ended. (%s)".formatted(pid, failed.getCause()));
    }
  }
}
