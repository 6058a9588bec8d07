package jompt.internal.agent.http;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.util.function.Consumer;

/** A bound socket, and the name that the user gave its address. */
record Listener(ServerSocketChannel channel, InetSocketAddress address, String host) {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int BACKLOG = 128;

  /** Binds as asked, or else with one warning on a free port, or else on loopback. */
  static Listener bind(String host, int port, Consumer<String> warnings) throws IOException {
    try {
      return bindExactly(host, port);
    } catch (IOException | UnsupportedOperationException refused) {
      Listener onFreePort;
      try {
        onFreePort = bindExactly(host, 0);
      } catch (IOException | UnsupportedOperationException badHost) {
        if (host.equals(LOOPBACK)) {
          throw badHost;
        }
        warnings.accept(
            "ignored host=%s: %s. Use an address of this machine, or 0.0.0.0 for all."
                .formatted(host, badHost.getMessage()));
        return bind(LOOPBACK, port, warnings);
      }
      warnings.accept(
          "port %s is not free (%s); using %s instead. Choose another with port=."
              .formatted(port, refused.getMessage(), onFreePort.address.getPort()));
      return onFreePort;
    }
  }

  /** Returns the server's URL, without a path. */
  String url() {
    boolean needsBrackets = host.contains(":") && !host.startsWith("[");
    return "http://" + (needsBrackets ? "[" + host + "]" : host) + ":" + address.getPort();
  }

  /**
   * Returns whether to answer to a {@code Host} header. A web page can point its own domain at
   * 127.0.0.1 and so read a loopback server, but it cannot fake that header.
   */
  boolean answersTo(String name) {
    return !address.getAddress().isLoopbackAddress()
        || name.equalsIgnoreCase(host)
        || name.matches("localhost\\.?|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1]");
  }

  private static Listener bindExactly(String host, int port) throws IOException {
    InetAddress address = InetAddress.getByName(host);
    ServerSocketChannel channel =
        ServerSocketChannel.open(
            address instanceof Inet6Address
                ? StandardProtocolFamily.INET6
                : StandardProtocolFamily.INET);
    try {
      channel.bind(new InetSocketAddress(address, port), BACKLOG);
      return new Listener(channel, (InetSocketAddress) channel.getLocalAddress(), host);
    } catch (IOException | RuntimeException failure) {
      channel.close();
      throw failure;
    }
  }
}
