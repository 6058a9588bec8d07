package jompt.internal.agent.http;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import jompt.internal.tools.threads.Threads;
import org.jspecify.annotations.Nullable;

/**
 * Serves some pages from one thread that never waits for a client. Connections are bounded in
 * number, age and memory, and the oldest gives way, so no client can keep another out.
 *
 * <p>The JDK's server will not do in an agent. Its module is missing from small runtimes, it starts
 * {@code java.util.logging} before the application has chosen a log manager, and it reads its
 * limits once, from properties that it shares with the application's own servers.
 */
public final class HttpServer {
  private static final int MOST_CONNECTIONS = 64;
  private static final int MOST_HELD_BYTES = 6 * 1024 * 1024;
  private static final Duration LONGEST_CONNECTION = Duration.ofSeconds(30);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(100);
  private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(2);

  private final Listener listener;
  private final Map<String, Route> routes;
  private final Token token;
  private final Consumer<String> warnings;
  private final Thread thread;

  /** Oldest first. Only the server's thread touches it. */
  private final Deque<Exchange> connections = new ArrayDeque<>();

  private volatile @Nullable Selector selector;
  private volatile boolean closed;

  private HttpServer(
      Listener listener,
      Map<String, Route> routes,
      Token token,
      ThreadFactory threads,
      Consumer<String> warnings) {
    this.listener = listener;
    this.routes = routes;
    this.token = token;
    this.warnings = warnings;
    thread = threads.newThread(this::run);
  }

  /** Binds, and leaves the rest of starting to the server's thread. */
  public static HttpServer start(
      String host,
      int port,
      Map<String, Route> routes,
      Token token,
      ThreadFactory threads,
      Consumer<String> warnings)
      throws IOException {
    HttpServer server =
        new HttpServer(Listener.bind(host, port, warnings), routes, token, threads, warnings);
    server.thread.start();
    return server;
  }

  /** Returns its URL, without a path. */
  public String url() {
    return listener.url();
  }

  /** Returns the link to the report, with the token. */
  public String link() {
    return url() + "/" + token.asQuery();
  }

  /**
   * Closes the port. Call it at exit too: the JVM gives a thread that is in a system call 300 ms.
   */
  public void close() {
    closed = true;
    Selector open = selector;
    if (open != null) {
      open.wakeup();
    }
    Threads.awaitEnd(thread, CLOSE_PATIENCE);
  }

  private void run() {
    try (var channel = listener.channel();
        Selector open = Selector.open()) {
      selector = open;
      channel.configureBlocking(false).register(open, SelectionKey.OP_ACCEPT);
      Responder responder = new Responder(routes, token, listener::answersTo, warnings);
      while (!closed) {
        serveReadyClients(open, responder);
      }
      connections.forEach(Exchange::close);
    } catch (IOException | RuntimeException | Error failure) {
      warnings.accept("the HTTP server stopped: " + failure);
    }
  }

  private void serveReadyClients(Selector open, Responder responder) {
    try {
      // An application may interrupt every thread it finds, which would close our channels.
      Thread.interrupted();
      open.select(key -> serve(key, responder), connections.isEmpty() ? 0 : 1_000);
      shedLoad();
    } catch (IOException | OutOfMemoryError shortage) {
      LockSupport.parkNanos(PAUSE_AFTER_FAILURE.toNanos());
    }
  }

  private void serve(SelectionKey key, Responder responder) {
    if (!(key.attachment() instanceof Exchange connection)) {
      accept(key.selector());
    } else if (connection.isOpen()) {
      try {
        connection.advance(key, responder);
      } catch (IOException clientGone) {
        connection.close();
      }
    }
    shedLoad();
  }

  private void accept(Selector open) {
    try {
      SocketChannel channel = listener.channel().accept();
      if (channel != null) {
        Exchange connection = new Exchange(channel);
        connections.addLast(connection);
        channel.configureBlocking(false).register(open, SelectionKey.OP_READ, connection);
      }
    } catch (IOException outOfDescriptors) {
      LockSupport.parkNanos(PAUSE_AFTER_FAILURE.toNanos());
    }
  }

  private void shedLoad() {
    connections.removeIf(connection -> !connection.isOpen());
    long held = 0;
    int responses = 0;
    for (Exchange connection : connections) {
      held += connection.heldBytes();
      responses += connection.heldBytes() > 0 ? 1 : 0;
    }
    int count = connections.size();
    for (Exchange oldest : connections) {
      boolean hoards = held > MOST_HELD_BYTES && responses > 1 && oldest.heldBytes() > 0;
      if (hoards || count > MOST_CONNECTIONS || oldest.ageNanos() > LONGEST_CONNECTION.toNanos()) {
        held -= oldest.heldBytes();
        responses -= oldest.heldBytes() > 0 ? 1 : 0;
        count--;
        oldest.close();
      }
    }
  }
}
