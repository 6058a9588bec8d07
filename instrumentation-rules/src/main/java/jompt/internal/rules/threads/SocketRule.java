package jompt.internal.rules.threads;

import java.nio.channels.spi.AbstractSelectableChannel;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** Calls on sockets and selectors that may block. Those of a non-blocking channel are work. */
@Rule(name = "socket", target = "sun.nio.ch.NioSocketImpl")
public final class SocketRule {
  private static final String CHANNEL = "sun.nio.ch.SocketChannelImpl";

  private SocketRule() {}

  @Before(method = {"implRead", "implWrite", "accept", "connect/2"})
  @Before(
      in = CHANNEL,
      method = {"blockingRead", "blockingWriteFully", "blockingConnect"})
  @Before(in = "sun.nio.ch.ServerSocketChannelImpl", method = "blockingAccept")
  @Before(in = "sun.nio.ch.DatagramChannelImpl", method = "blockingReceive")
  public static @Nullable Scope blocks(ThreadRecord thread, @This Object socket) {
    return Waits.blocks(thread, ThreadState.WAIT_IO, socket);
  }

  @Before(
      in = CHANNEL,
      method = {"read", "write", "connect"})
  @Before(in = "sun.nio.ch.ServerSocketChannelImpl", method = "accept")
  @Before(
      in = "sun.nio.ch.DatagramChannelImpl",
      method = {"receive/1", "read"})
  public static @Nullable Scope mayBlock(
      ThreadRecord thread, @This AbstractSelectableChannel channel) {
    return channel.isBlocking() ? blocks(thread, channel) : null;
  }

  @Before(in = "sun.nio.ch.SelectorImpl", method = "lockAndDoSelect")
  public static @Nullable Scope selects(
      ThreadRecord thread,
      @This Object selector,
      @Arg(0) @Nullable Object action,
      @Arg(1) long timeout) {
    // An action is the application's code, which would then read as waiting.
    return timeout == 0 || action != null ? null : blocks(thread, selector);
  }
}
