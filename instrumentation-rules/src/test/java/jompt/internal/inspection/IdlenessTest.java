package jompt.internal.inspection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLServerSocketFactory;
import org.junit.jupiter.api.Test;

class IdlenessTest {
  @Test
  void knowsAnAcceptor() throws IOException {
    assertAccepts(new ServerSocket());
    assertAccepts(ServerSocketChannel.open().socket());
  }

  @Test
  void knowsAnAcceptorWithTls() throws IOException {
    assertAccepts(SSLServerSocketFactory.getDefault().createServerSocket());
  }

  @Test
  void knowsAChannelsAcceptorWithATimeLimit() throws IOException {
    ServerSocket server = ServerSocketChannel.open().socket();
    server.setSoTimeout(600_000);
    assertAccepts(server);
  }

  @Test
  void takesNoOtherThreadForOne() {
    assertThat(Idleness.accepts(stackOf(Thread.currentThread()))).isFalse();
  }

  private static void assertAccepts(ServerSocket server) throws IOException {
    try (server) {
      server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      Thread acceptor = new Thread(new FutureTask<>(server::accept));
      acceptor.start();
      await().until(() -> Idleness.accepts(stackOf(acceptor)));
    }
  }

  private static CallStack stackOf(Thread thread) {
    return new CallStack(List.of(thread.getStackTrace()));
  }
}
